import {
  type Camera,
  Color,
  HalfFloatType,
  type Scene,
  type Texture,
  UnsignedByteType,
  Vector4,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import { Brume } from '../brume.js';
import { BrumeError } from '../error.js';
import type { Options } from '../keys.js';
import { EarlierPass } from './earlier_pass.js';
import type { Host } from './host.js';
import { setUniforms } from './materials.js';
import { Quad } from './quad.js';
import { checkRenderer, SceneAir } from './scene_air.js';
import { Sieve } from './sieve.js';
import { Clears, depthTextureFor, Targets } from './targets.js';

const [viewport, clearColor] = [new Vector4(), new Color()];

/** What the pass keeps for one renderer. */
interface Resources {
  renderer: WebGLRenderer;
  targets: Targets;
  drawsFloats: boolean;
  copy: Quad;
  dithered: Quad;
  smoothed: Quad;
  antialias: boolean;
  host?: Host;
}

/**
 * Air for a scene that WebGLRenderer draws. Add it to an EffectComposer, or call `render(renderer)`
 * in place of `renderer.render(scene, camera)`.
 */
export class BrumePass extends SceneAir {
  // What EffectComposer asks of a pass.
  readonly isPass = true;
  enabled = true;
  needsSwap = true;
  clear = false;
  renderToScreen = false;

  #resources: Resources | undefined;
  readonly #clears = new Clears();
  readonly #sieve = new Sieve(this.transparents);
  readonly #earlier = new EarlierPass(this, this.#sieve);

  static async create(scene: Scene, camera: Camera, options: Options = {}): Promise<BrumePass> {
    return new BrumePass(scene, camera, await Brume.create(), options);
  }

  override get scene(): Scene {
    return super.scene;
  }
  override set scene(scene: Scene) {
    const isNew = scene !== super.scene;
    super.scene = scene;
    if (isNew && this.#earlier.isWatching) this.#earlier.watch();
  }

  /** A composer calls this when it takes the pass, which follows the size of what it draws to. */
  setSize(): void {
    if (!this.#earlier.isWatching) this.#earlier.watch();
  }

  render(renderer: WebGLRenderer, writeBuffer?: WebGLRenderTarget, readBuffer?: WebGLRenderTarget): void {
    checkRenderer(renderer);
    if (!('isWebGLRenderer' in renderer))
      this.report(new BrumeError('BrumePass is for WebGLRenderer: use BrumeNodePass'));
    const own = 'isWebGLRenderer' in renderer ? this.#resourcesFor(renderer, readBuffer) : null;
    if (!own || (!writeBuffer && !(this.enabled && this.#connect(own)))) {
      renderer.render(this.scene, this.camera);
      return;
    }
    if (renderer.getContext().isContextLost()) return;
    if (writeBuffer) this.#fitBuffer(own, writeBuffer);
    const before = renderer.getRenderTarget();
    const destination = !writeBuffer ? before : this.renderToScreen ? null : writeBuffer;
    if (readBuffer) viewport.set(0, 0, readBuffer.width, readBuffer.height);
    else renderer.getCurrentViewport(viewport);
    own.targets.setSize(viewport.z, viewport.w);
    this.#clears.keep(renderer);
    // The renderer counts all of these renders as one.
    const { autoReset } = renderer.info;
    if (autoReset) renderer.info.reset();
    renderer.info.autoReset = false;
    try {
      const color =
        readBuffer && writeBuffer ? this.#takePicture(own, readBuffer, writeBuffer) : this.#drawOpaque(own);
      this.#clears.set(renderer, false);
      this.#finish(own, color, destination, destination === writeBuffer);
    } finally {
      this.#sieve.close();
      this.#clears.restore(renderer);
      renderer.info.autoReset = autoReset;
      if (readBuffer) this.#fitBuffer(own, readBuffer);
      renderer.setRenderTarget(before);
    }
    if (readBuffer && writeBuffer) this.#earlier.expect(readBuffer, writeBuffer, own.targets);
  }

  #resourcesFor(renderer: WebGLRenderer, buffer?: WebGLRenderTarget): Resources {
    if (this.#resources?.renderer === renderer) return this.#resources;
    this.#release();
    const attributes = renderer.getContextAttributes();
    const drawsFloats =
      renderer.extensions.has('EXT_color_buffer_float') ||
      renderer.extensions.has('EXT_color_buffer_half_float');
    const depth = depthTextureFor(
      buffer?.stencilBuffer ?? attributes?.stencil ?? false,
      renderer.capabilities.reversedDepthBuffer,
    );
    if (buffer?.depthTexture) depth.type = buffer.depthTexture.type;
    this.#resources = {
      renderer,
      drawsFloats,
      targets: new Targets(depth, drawsFloats ? HalfFloatType : UnsignedByteType),
      copy: new Quad('none'),
      dithered: new Quad('dither'),
      smoothed: new Quad('fxaa'),
      antialias: attributes?.antialias ?? false,
    };
    return this.#resources;
  }

  /** Null if the device lacks something. */
  #connect(own: Resources): Host | null {
    try {
      own.host ??= hostOf(own.renderer, this.brume);
      own.host.hasShadows = own.renderer.shadowMap.enabled;
      return own.host;
    } catch (error) {
      return this.report(error) || null;
    }
  }

  /** What earlier passes drew. On the first frame that has no depth, and already holds the transparent surfaces. */
  #takePicture(own: Resources, read: WebGLRenderTarget, write: WebGLRenderTarget): Texture {
    const hasEffects = this.#earlier.takeEffects(own.renderer, read, write) && own.drawsFloats;
    if (this.#earlier.take()) return read.texture;
    const opaque = this.#drawOpaque(own);
    if (!hasEffects) return opaque;
    this.transparents.clear();
    return read.texture;
  }

  #drawOpaque({ renderer, targets }: Resources): Texture {
    this.#clears.set(renderer, true);
    renderer.setRenderTarget(targets.opaque);
    this.#sieve.open(renderer, this.camera, 'opaque');
    renderer.render(this.scene, this.camera);
    this.#sieve.close();
    return targets.opaque.texture;
  }

  #finish(own: Resources, color: Texture, destination: WebGLRenderTarget | null, isWhole: boolean): void {
    const { renderer, targets } = own;
    const hasTransparents = this.transparents.count > 0;
    const isDirect = destination && isWhole && !hasTransparents && destination.samples === 0;
    const result = isDirect ? destination : targets.aired;
    const hasAir = this.#applyTo(own, color, result);
    renderer.setRenderTarget(result);
    if (!hasAir) own.copy.draw(renderer, color);
    if (hasTransparents) this.#drawTransparents(own, hasAir);
    if (isDirect) return;
    renderer.setRenderTarget(destination);
    const toCanvas = (this.antialias ?? own.antialias) ? own.smoothed : own.dithered;
    (destination ? own.copy : toCanvas).draw(renderer, result.texture);
  }

  #applyTo(own: Resources, color: Texture, result: WebGLRenderTarget): boolean {
    const { renderer, targets } = own;
    const host = this.#connect(own);
    if (!host) return false;
    this.#probeEnvironment(renderer);
    this.transparents.setSize(targets.aired.width, targets.aired.height);
    renderer.initRenderTarget(result);
    if (this.transparents.count > 0) renderer.initRenderTarget(this.transparents.target);
    try {
      return this.apply(host, color, targets.depth, result.texture);
    } catch (error) {
      return this.report(error);
    } finally {
      resetState(renderer);
    }
  }

  #probeEnvironment(renderer: WebGLRenderer): void {
    const { probe } = this;
    if (!probe.follow(this.scene)) return;
    const pixel = new Float32Array(4);
    renderer.setRenderTarget(probe.target);
    renderer.clear();
    renderer.render(probe.scene, probe.camera);
    renderer.readRenderTargetPixels(probe.target, 0, 0, 1, 1, pixel);
    probe.take(pixel);
  }

  #drawTransparents({ renderer, targets }: Resources, hasAir: boolean): void {
    const { shadowMap } = renderer;
    const { autoUpdate } = shadowMap;
    shadowMap.autoUpdate = false;
    setUniforms(this.transparents, this.camera, targets.aired.width, targets.aired.height);
    this.#sieve.open(renderer, this.camera, hasAir ? 'transparent in air' : 'transparent');
    try {
      renderer.render(this.scene, this.camera);
    } finally {
      this.#sieve.close();
      shadowMap.autoUpdate = autoUpdate;
    }
  }

  /** A composer's buffer needs a depth that can be copied. Where floats cannot be drawn, it would stay black. */
  #fitBuffer({ renderer, drawsFloats }: Resources, buffer: WebGLRenderTarget): void {
    const lacksDepth = buffer.depthBuffer && !buffer.depthTexture;
    const isUnusable = !drawsFloats && buffer.texture.type !== UnsignedByteType;
    if (!lacksDepth && !isUnusable) return;
    buffer.dispose();
    if (lacksDepth)
      buffer.depthTexture = depthTextureFor(buffer.stencilBuffer, renderer.capabilities.reversedDepthBuffer);
    if (isUnusable) buffer.texture.type = UnsignedByteType;
  }

  #release(): void {
    const own = this.#resources;
    for (const resource of [own?.targets, own?.copy, own?.dithered, own?.smoothed, own?.host?.gpu])
      resource?.dispose();
    this.#resources = undefined;
  }

  override dispose(): void {
    super.dispose();
    this.#earlier.dispose();
    this.#release();
  }
}

/** After calls that three.js did not make. Its own reset forgets how to clear, and that depth is reversed. */
function resetState(renderer: WebGLRenderer): void {
  renderer.resetState();
  renderer.setClearColor(renderer.getClearColor(clearColor), renderer.getClearAlpha());
  renderer.state.buffers.depth.setReversed(renderer.capabilities.reversedDepthBuffer);
  renderer.state.buffers.depth.setClear(1);
}

function hostOf(renderer: WebGLRenderer, brume: Brume): Host {
  const nativeOf = (texture: Texture) =>
    (renderer.properties.get(texture) as { __webglTexture?: WebGLTexture }).__webglTexture;
  return {
    renderer,
    gpu: brume.webgl(renderer.getContext() as WebGL2RenderingContext),
    isWebGPU: false,
    hasShadows: false,
    hasLogarithmicDepth: renderer.capabilities.logarithmicDepthBuffer,
    nativeOf,
    upload(texture) {
      renderer.initTexture(texture);
      return nativeOf(texture);
    },
  };
}
