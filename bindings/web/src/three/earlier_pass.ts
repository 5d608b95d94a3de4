// A composer often has a RenderPass, and effects, before Brume's pass. This follows that render:
// it puts off the transparent surfaces, and keeps the depth, which a later pass may clear.
import type { Camera, DepthTexture, Scene, WebGLRenderer, WebGLRenderTarget } from 'three';
import type { Sieve } from './sieve.js';

interface Follower {
  readonly camera: Camera;
  readonly enabled: boolean;
}

export class EarlierPass {
  #scene: Scene | undefined;
  #release: (() => void) | undefined;
  /** Unless Brume's pass has run since the last such render, it may have left the composer. */
  #depth: DepthTexture | null = null;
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
    this.#depth = null;
    return hasDrawn;
  }

  /** Waits for a render into either buffer, whose depth it will copy to `depth`. */
  expect(scene: Scene, read: WebGLRenderTarget, write: WebGLRenderTarget, depth: DepthTexture): void {
    if (scene !== this.#scene) this.#watch(scene);
    this.#read = read;
    this.#write = write;
    this.#depth = depth;
  }

  #before(renderer: WebGLRenderer, camera: Camera): void {
    const target = renderer.getRenderTarget();
    const depth = this.#depth;
    if (!depth || !this.pass.enabled || camera !== this.pass.camera || this.#scene?.overrideMaterial) return;
    if (!target || (target !== this.#read && target !== this.#write)) return;
    const own = target.depthTexture;
    this.#hasDrawn = false;
    if (!own || own.type !== depth.type || target.width !== depth.width || target.height !== depth.height)
      return;
    this.#drawing = target;
    this.sieve.open(renderer, camera, 'opaque');
  }

  #after(renderer: WebGLRenderer, camera: Camera): void {
    const target = this.#drawing;
    if (!target?.depthTexture || !this.#depth || camera !== this.pass.camera) return;
    this.sieve.close();
    renderer.copyTextureToTexture(target.depthTexture, this.#depth);
    renderer.setRenderTarget(target);
    this.#drawing = this.#depth = null;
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
