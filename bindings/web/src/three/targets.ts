import {
  DepthFormat,
  DepthStencilFormat,
  DepthTexture,
  FloatType,
  type TextureDataType,
  UnsignedInt248Type,
  UnsignedIntType,
  WebGLRenderTarget,
} from 'three';

export function depthTextureFor(hasStencil: boolean, isReversed: boolean): DepthTexture {
  const texture = new DepthTexture(
    1,
    1,
    hasStencil ? UnsignedInt248Type : isReversed ? FloatType : UnsignedIntType,
  );
  texture.format = hasStencil ? DepthStencilFormat : DepthFormat;
  return texture;
}

/** The opaque surfaces go into one target. The other gets them with air, and then the transparent ones. */
export class Targets {
  readonly opaque: WebGLRenderTarget;
  readonly aired: WebGLRenderTarget;

  constructor(
    readonly depth: DepthTexture,
    type: TextureDataType,
  ) {
    const settings = { type, depthTexture: depth, stencilBuffer: depth.format === DepthStencilFormat };
    this.opaque = new WebGLRenderTarget(1, 1, settings);
    this.aired = new WebGLRenderTarget(1, 1, settings);
  }

  /** A composer's size may have a fraction, which its textures drop. */
  setSize(width: number, height: number): void {
    this.opaque.setSize(Math.max(Math.floor(width), 1), Math.max(Math.floor(height), 1));
    this.aired.setSize(this.opaque.width, this.opaque.height);
  }

  dispose(): void {
    this.opaque.dispose();
    this.aired.dispose();
  }
}

export interface Clearing {
  autoClear: boolean;
  autoClearColor: boolean;
  autoClearDepth: boolean;
  autoClearStencil: boolean;
}

/** Sets whether a render clears its target, whatever the scene's background, and then undoes that. */
export class Clears {
  readonly #kept: Clearing = {
    autoClear: true,
    autoClearColor: true,
    autoClearDepth: true,
    autoClearStencil: true,
  };

  keep(renderer: Clearing): void {
    copyClearing(this.#kept, renderer);
  }

  set(renderer: Clearing, clears: boolean): void {
    renderer.autoClear =
      renderer.autoClearColor =
      renderer.autoClearDepth =
      renderer.autoClearStencil =
        clears;
  }

  restore(renderer: Clearing): void {
    copyClearing(renderer, this.#kept);
  }
}

function copyClearing(to: Clearing, from: Clearing): void {
  to.autoClear = from.autoClear;
  to.autoClearColor = from.autoClearColor;
  to.autoClearDepth = from.autoClearDepth;
  to.autoClearStencil = from.autoClearStencil;
}
