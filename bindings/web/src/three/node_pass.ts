// The pass for WebGPURenderer, on WebGPU or on its fallback to WebGL 2. It is loaded only when it is used.
import { fxaa } from 'three/addons/tsl/display/FXAANode.js';
import {
  Fn,
  float,
  floor,
  log,
  max,
  min,
  mix,
  output,
  passTexture,
  positionView,
  renderOutput,
  screenUV,
  texture,
  uniform,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
import {
  type Camera,
  HalfFloatType,
  type Material,
  Node,
  type NodeBuilder,
  type NodeFrame,
  NodeUpdateType,
  type PassNode,
  RenderPipeline,
  Scene,
  type Texture,
  type TextureNode,
  Vector2,
  type WebGPURenderer,
} from 'three/webgpu';
import { Brume } from '../brume.js';
import { BrumeError } from '../error.js';
import type { Options } from '../keys.js';
import { Bundles } from './bundles.js';
import type { Host } from './host.js';
import { checkRenderer, SceneAir } from './scene_air.js';
import { Clears, depthTextureFor, Targets } from './targets.js';
import { COLUMNS, fadeOf, isTransparent, ROWS, SLICES, type Transparents } from './transparents.js';

type DrawObject = NonNullable<Parameters<WebGPURenderer['setRenderObjectFunction']>[0]>;

/** What three.js's own types leave out. */
interface Backend {
  device?: GPUDevice;
  gl?: WebGL2RenderingContext;
  state?: { reset(): void; currentDrawbuffers: unknown };
  get(texture: Texture): { texture?: GPUTexture; textureGPU?: WebGLTexture };
}

const size = new Vector2();
const NOTHING = new Scene();

/** The scene's fog node while the transparent surfaces are drawn. materials.ts has the same in GLSL. */
function froxelFog({ target, tile, spacing }: Transparents, pass: { camera: Camera }): Node {
  // A mirror draws the scene from within that render, with a camera of its own.
  const isOwnView = uniform(1).onObjectUpdate(({ camera }) => Number(camera === pass.camera));
  const [tiles, spacings] = [uniform(tile), uniform(spacing)];
  return Fn((builder: NodeBuilder) => {
    const slice = min(
      spacings.z.mul(log(max(positionView.z.negate().sub(spacings.x), 0).div(spacings.y).add(1))),
      SLICES - 1,
    );
    const nearer = min(floor(slice), SLICES - 2);
    const at = (index: number, step: number) => {
      const own = nearer.add(step);
      const corner = tiles.mul(vec2(own.mod(COLUMNS), floor(own.div(COLUMNS))));
      const place = corner
        .add(0.5)
        .add(screenUV.mul(tiles.sub(1)))
        .div(tiles.mul(vec2(COLUMNS, ROWS)));
      // On WebGL, three.js turns a target's texture over as it reads it.
      const flips = (builder as unknown as { isFlipY(): boolean }).isFlipY();
      return texture(
        target.textures[index] as Texture,
        flips ? vec2(place.x, place.y.oneMinus()) : place,
        float(0),
      ).rgb;
    };
    const froxel = (index: number) => mix(at(index, 0), at(index, 1), slice.sub(nearer));
    const kept = froxel(0);
    const behind = { air: () => froxel(1), black: () => vec3(0), white: () => kept.oneMinus() }[
      fadeOf(builder.material as Material)
    ]();
    return vec4(mix(output.rgb, output.rgb.mul(kept).add(behind), isOwnView), output.a);
  })();
}

/** Draws once a frame, before whatever reads its texture. */
class DrawNode extends Node {
  constructor(readonly draw: (renderer: WebGPURenderer) => void) {
    super('vec4');
    this.updateBeforeType = NodeUpdateType.FRAME;
  }

  override updateBefore({ renderer }: NodeFrame): undefined {
    this.draw(renderer as WebGPURenderer);
  }
}

/**
 * Air for a scene that WebGPURenderer draws. Use `output` in a RenderPipeline in place of
 * `pass(scene, camera)`, or call `render(renderer)` in place of `renderer.render(scene, camera)`.
 */
export class BrumeNodePass extends SceneAir {
  /** The scene with its air, in linear light. */
  readonly output: TextureNode;
  /** The depth of its surfaces. */
  readonly depth: TextureNode;

  readonly #targets = new Targets(depthTextureFor(false, true), HalfFloatType);
  readonly #fog = froxelFog(this.transparents, this);
  readonly #bundles = new Bundles(this.transparents);
  readonly #clears = new Clears();
  #renderer: WebGPURenderer | undefined;
  #host: Host | undefined;
  #pipeline: RenderPipeline | undefined;
  #isSmoothed = false;
  #outer: DrawObject | null = null;
  #keeps: 'opaque' | 'transparent' = 'opaque';

  static async create(scene: Scene, camera: Camera, options: Options = {}): Promise<BrumeNodePass> {
    return new BrumeNodePass(scene, camera, await Brume.create(), options);
  }

  private constructor(scene: Scene, camera: Camera, brume: Brume, options: Options) {
    super(scene, camera, brume, options);
    const node = new DrawNode((renderer) => this.#draw(renderer)) as unknown as PassNode;
    this.output = passTexture(node, this.#targets.aired.texture);
    this.depth = passTexture(node, this.#targets.depth);
  }

  render(renderer: WebGPURenderer): void {
    checkRenderer(renderer);
    if (!renderer.isWebGPURenderer) {
      this.report(new BrumeError('BrumeNodePass is for WebGPURenderer: use BrumePass'));
      renderer.render(this.scene, this.camera);
      return;
    }
    this.#draw(renderer);
    const isSmoothed = this.antialias ?? renderer.samples > 0;
    if (!this.#pipeline || isSmoothed !== this.#isSmoothed) {
      this.#pipeline?.dispose();
      this.#isSmoothed = isSmoothed;
      // FXAA stands in for multisampling, whose edges would have one depth. Smooth fog needs dithering.
      const shown = (renderOutput as (...given: unknown[]) => Node)(
        texture(this.#targets.aired.texture),
        null,
        null,
        true,
      );
      this.#pipeline = new RenderPipeline(renderer, isSmoothed ? fxaa(shown) : shown);
      this.#pipeline.outputColorTransform = false;
    }
    this.#pipeline.render();
  }

  readonly #sift: DrawObject = (object, scene, camera, geometry, material, group, lights, clipping, id) => {
    const renderer = this.#renderer as WebGPURenderer;
    if (camera === this.camera && isTransparent(material) === (this.#keeps === 'opaque')) {
      if (this.#keeps === 'opaque') this.transparents.add(object, camera);
      return;
    }
    // This render has started, and a mirror's within it must clear.
    if (camera === this.camera) this.#clears.set(renderer, true);
    (this.#outer ?? renderer.renderObject).call(
      renderer,
      object,
      scene,
      camera,
      geometry,
      material,
      group,
      lights,
      clipping,
      id,
    );
  };

  #draw(renderer: WebGPURenderer): void {
    if (renderer !== this.#renderer) this.#changeRenderer(renderer);
    const before = renderer.getRenderTarget();
    const mrt = renderer.getMRT();
    const { fogNode } = this.scene;
    this.#clears.keep(renderer);
    this.#outer = renderer.getRenderObjectFunction();
    renderer.setMRT(null);
    try {
      this.#drawScene(renderer);
    } finally {
      this.scene.fogNode = fogNode;
      this.#bundles.setBundled(true);
      this.#clears.restore(renderer);
      renderer.setRenderObjectFunction(this.#outer);
      renderer.setMRT(mrt);
      renderer.setRenderTarget(before);
    }
  }

  #drawScene(renderer: WebGPURenderer): void {
    const { opaque, aired } = this.#targets;
    this.#clears.set(renderer, true);
    this.#resize(renderer);
    if (this.probe.follow(this.scene)) this.#probeEnvironment(renderer);
    this.transparents.clear();
    this.#keeps = 'opaque';
    renderer.setRenderObjectFunction(this.#sift);
    renderer.setRenderTarget(opaque);
    renderer.render(this.scene, this.camera);

    this.#bundles.find(this.scene, this.camera);
    const hasAir = this.#applyAir(renderer);
    if (!hasAir) renderer.copyTextureToTexture(opaque.texture, aired.texture);
    if (hasAir) this.scene.fogNode = this.#fog;
    this.#keeps = 'transparent';
    this.#bundles.setBundled(false);
    this.#clears.set(renderer, false);
    renderer.setRenderTarget(aired);
    // On WebGL, the end of a render is what binds the target of the one around it again.
    if (this.transparents.count > 0) renderer.render(this.scene, this.camera);
    else if (!this.#host?.isWebGPU) renderer.render(NOTHING, this.camera);
  }

  /** three.js clears a new target's depth as it first draws there, which must not be after the opaque surfaces. */
  #resize(renderer: WebGPURenderer): void {
    const { aired } = this.#targets;
    renderer.getDrawingBufferSize(size).clampScalar(1, Number.POSITIVE_INFINITY);
    if (this.#host && aired.width === size.x && aired.height === size.y) return;
    this.#targets.setSize(size.x, size.y);
    renderer.initTexture(this.#targets.opaque.texture);
    renderer.setRenderTarget(aired);
    renderer.clear();
  }

  #applyAir(renderer: WebGPURenderer): boolean {
    const { opaque, aired, depth } = this.#targets;
    this.transparents.setSize(aired.width, aired.height);
    if (this.transparents.count > 0) renderer.initTexture(this.transparents.target.texture);
    try {
      if (renderer.logarithmicDepthBuffer)
        throw new BrumeError(
          "Brume cannot read WebGPURenderer's logarithmicDepthBuffer: use reversedDepthBuffer",
        );
      this.#host ??= hostOf(renderer, this.brume);
      this.#host.hasShadows = renderer.shadowMap.enabled;
      return this.apply(this.#host, opaque.texture, depth, aired.texture);
    } catch (error) {
      return this.report(error);
    } finally {
      resetState(renderer);
    }
  }

  /** The result comes a frame or two later. */
  #probeEnvironment(renderer: WebGPURenderer): void {
    const { probe } = this;
    const { environment } = probe.scene;
    renderer.setRenderTarget(probe.target);
    renderer.render(probe.scene, probe.camera);
    renderer.readRenderTargetPixelsAsync(probe.target, 0, 0, 1, 1).then(
      (pixel) => probe.scene.environment === environment && probe.take(pixel),
      () => probe.follow(NOTHING), // the device is lost, and the next one measures it again
    );
  }

  /** As after a lost device, for which three.js needs a new renderer. */
  #changeRenderer(renderer: WebGPURenderer | undefined): void {
    this.#host?.gpu.dispose();
    this.#pipeline?.dispose();
    this.#host = this.#pipeline = undefined;
    this.#renderer = renderer;
  }

  override dispose(): void {
    super.dispose();
    this.#changeRenderer(undefined);
    this.#targets.dispose();
  }
}

/**
 * After WebGL calls that three.js did not make. Were it to forget its framebuffers' draw buffers, which
 * Brume leaves alone, it would set those of a shadow map on whichever framebuffer is bound.
 */
function resetState(renderer: WebGPURenderer): void {
  const { state } = renderer.backend as unknown as Backend;
  if (!state) return;
  const { currentDrawbuffers } = state;
  state.reset();
  state.currentDrawbuffers = currentDrawbuffers;
}

function hostOf(renderer: WebGPURenderer, brume: Brume): Host {
  const backend = renderer.backend as unknown as Backend;
  const { device } = backend;
  const nativeOf = (own: Texture) => (device ? backend.get(own).texture : backend.get(own).textureGPU);
  return {
    renderer,
    gpu: device ? brume.webgpu(device) : brume.webgl(backend.gl as WebGL2RenderingContext),
    isWebGPU: device !== undefined,
    hasShadows: false,
    hasLogarithmicDepth: false,
    nativeOf,
    upload(own) {
      renderer.initTexture(own);
      return nativeOf(own);
    },
  };
}
