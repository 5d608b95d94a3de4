// A composer often has a RenderPass, and effects, before Brume's pass. This follows that render:
// it puts off the transparent surfaces, and keeps the depth, which a later pass may clear.
// Until Brume's pass has run, the composer's buffers are unknown, so a render is only noted.
import type { Camera, Scene, WebGLRenderer, WebGLRenderTarget } from 'three';
import type { Sieve } from './sieve.js';
import type { Targets } from './targets.js';

interface Follower {
  readonly scene: Scene;
  readonly camera: Camera;
  readonly enabled: boolean;
}

export class EarlierPass {
  #scene: Scene | undefined;
  #release: (() => void) | undefined;
  /** Unless Brume's pass has run since the last such render, it may have left the composer. */
  #targets: Targets | null = null;
  #read: WebGLRenderTarget | undefined;
  #write: WebGLRenderTarget | undefined;
  #drawing: WebGLRenderTarget | null = null;
  #hasDrawn = false;
  #holdsShadows = false;
  /** The targets of renders that were only noted, and the renderer's count of renders after each. */
  readonly #noted = new WeakMap<WebGLRenderTarget, number>();

  constructor(
    readonly pass: Follower,
    readonly sieve: Sieve,
  ) {}

  get isWatching(): boolean {
    return this.#scene !== undefined;
  }

  /** Whether the scene has been drawn into the composer's buffers since `expect`. */
  take(): boolean {
    const hasDrawn = this.#hasDrawn;
    this.#hasDrawn = false;
    this.#targets = null;
    return hasDrawn;
  }

  /** Whether a noted render went to either buffer, and other passes have drawn since. It forgets that render. */
  takeEffects(renderer: WebGLRenderer, read: WebGLRenderTarget, write: WebGLRenderTarget): boolean {
    const count = Math.max(this.#noted.get(read) ?? 0, this.#noted.get(write) ?? 0);
    this.#noted.delete(read);
    this.#noted.delete(write);
    return count > 0 && count < renderer.info.render.frame;
  }

  /** Waits for a render into either buffer, whose depth it will copy to the targets. */
  expect(read: WebGLRenderTarget, write: WebGLRenderTarget, targets: Targets): void {
    // The program may have set callbacks of its own since it added the pass.
    if (!this.#read) this.watch();
    this.#read = read;
    this.#write = write;
    this.#targets = targets;
  }

  #before(renderer: WebGLRenderer, camera: Camera): void {
    const target = renderer.getRenderTarget();
    if (!this.pass.enabled || camera !== this.pass.camera) return;
    if (this.#scene?.overrideMaterial) {
      // An effect such as OutlinePass hides objects, which would drop out of the shadow maps that the air reads.
      this.#holdsShadows = this.#hasDrawn && renderer.shadowMap.autoUpdate;
      if (this.#holdsShadows) renderer.shadowMap.autoUpdate = false;
      return;
    }
    if (!target || (target !== this.#read && target !== this.#write)) return;
    this.#hasDrawn = false;
    if (!this.#targets || target.depthTexture?.type !== this.#targets.depth.type) return;
    this.#drawing = target;
    this.sieve.open(renderer, camera, 'opaque');
  }

  #after(renderer: WebGLRenderer, camera: Camera): void {
    if (camera !== this.pass.camera) return;
    if (this.#holdsShadows) renderer.shadowMap.autoUpdate = true;
    this.#holdsShadows = false;
    if (!this.#drawing || !this.#targets) {
      const target = renderer.getRenderTarget();
      if (target && this.pass.enabled && !this.#scene?.overrideMaterial)
        this.#noted.set(target, renderer.info.render.frame);
      return;
    }
    this.sieve.close();
    this.#targets.setSize(this.#drawing.width, this.#drawing.height);
    copyDepth(renderer, this.#drawing, this.#targets.opaque);
    this.#drawing = this.#targets = null;
    this.#hasDrawn = true;
  }

  watch(): void {
    this.#release?.();
    const { scene } = this.pass;
    const { onBeforeRender, onAfterRender } = scene;
    let isOn = true;
    // For a scene, three.js gives fewer arguments than its types say.
    const before: Scene['onBeforeRender'] = (renderer, own, camera, a, b, c) => {
      onBeforeRender.call(scene, renderer, own, camera, a, b, c);
      if (isOn) this.#before(renderer, camera);
    };
    const after: Scene['onAfterRender'] = (renderer, own, camera, a, b, c) => {
      if (isOn) this.#after(renderer, camera);
      onAfterRender.call(scene, renderer, own, camera, a, b, c);
    };
    scene.onBeforeRender = before;
    scene.onAfterRender = after;
    this.#scene = scene;
    this.#release = () => {
      isOn = false;
      if (scene.onBeforeRender === before) scene.onBeforeRender = onBeforeRender;
      if (scene.onAfterRender === after) scene.onAfterRender = onAfterRender;
    };
  }

  dispose(): void {
    this.#release?.();
    this.#scene = this.#release = this.#read = undefined;
  }
}

/** With the stencil. three.js's own copy asks the context questions. */
function copyDepth(renderer: WebGLRenderer, from: WebGLRenderTarget, to: WebGLRenderTarget): void {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const { width, height } = to;
  renderer.initRenderTarget(to);
  renderer.state.bindFramebuffer(gl.READ_FRAMEBUFFER, framebufferOf(renderer, from));
  renderer.state.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebufferOf(renderer, to));
  gl.blitFramebuffer(
    0,
    0,
    width,
    height,
    0,
    0,
    width,
    height,
    gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT,
    gl.NEAREST,
  );
  renderer.state.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  renderer.state.bindFramebuffer(gl.FRAMEBUFFER, null);
  renderer.setRenderTarget(from);
}

const framebufferOf = (renderer: WebGLRenderer, target: WebGLRenderTarget): WebGLFramebuffer =>
  (renderer.properties.get(target) as { __webglFramebuffer: WebGLFramebuffer }).__webglFramebuffer;
