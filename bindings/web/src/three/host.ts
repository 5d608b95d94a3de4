import type { Camera, Scene, Texture, WebGLRenderTarget } from 'three';
import type { Gpu } from '../gpu.js';
import type { Clearing } from './targets.js';

/** What differs between three.js's renderers, once the scene is drawn. */
export interface Host {
  renderer: Clearing & {
    setRenderTarget(target: WebGLRenderTarget): void;
    render(scene: Scene, camera: Camera): void;
  };
  gpu: Gpu<unknown>;
  isWebGPU: boolean;
  hasShadows: boolean;
  hasLogarithmicDepth: boolean;
  /** The API's own texture, if three.js has made it yet. */
  nativeOf(texture: Texture): WebGLTexture | GPUTexture | undefined;
  /** The same, of a texture that no material may be using. */
  upload(texture: Texture): WebGLTexture | GPUTexture | undefined;
}
