// A composer often has a RenderPass, and effects, before Brume's pass. This follows that render:
// it puts off the transparent surfaces, and keeps the depth, which a later pass may clear.
import type { Camera, Scene, WebGLRenderer, WebGLRenderTarget } from 'three';
import type { Sieve } from './sieve.js';
import type { Targets } from './targets.js';

interface Follower {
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

  constructor(
    readonly pass: Follower,
    readonly sieve: Sieve,
  ) {}

  /** Whether the scene has been drawn into the composer's buffers since `expect`. */
  take(): boolean {
    const hasDrawn = this.#hasDrawn;
    this.#hasDrawn = false;
    this.#targets = null;
    return hasDrawn;
  }

  /** Waits for a render into either buffer, whose depth it will copy to the targets. */
  expect(scene: Scene, read: WebGLRenderTarget, write: WebGLRenderTarget, targets: Targets): void {
    if (scene !== this.#scene) this.#watch(scene);
    this.#read = read;
    this.#write = write;
    this.#targets = targets;
  }

  #before(renderer: WebGLRenderer, camera: Camera): void {
    const target = renderer.getRenderTarget();
    if (!this.pass.enabled || camera !== this.pass.camera || this.#scene?.overrideMaterial) return;
    if (!target || (target !== this.#read && target !== this.#write)) return;
    this.#hasDrawn = false;
    if (!this.#targets || target.depthTexture?.type !== this.#targets.depth.type) return;
    this.#drawing = target;
    this.sieve.open(renderer, camera, 'opaque');
  }

  #after(renderer: WebGLRenderer, camera: Camera): void {
    if (!this.#drawing || !this.#targets || camera !== this.pass.camera) return;
    this.sieve.close();
    this.#targets.setSize(this.#drawing.width, this.#drawing.height);
    copyDepth(renderer, this.#drawing, this.#targets.opaque);
    this.#drawing = this.#targets = null;
    this.#hasDrawn = true;
  }

  #watch(scene: Scene): void {
    this.dispose();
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
    this.#scene = this.#release = undefined;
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
