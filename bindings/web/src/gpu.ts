import type { Executor } from './executor.js';
import type { Depth, Image } from './frame.js';
import { Slot } from './pictures.js';

/**
 * Two textures of half floats, each 8 by 4 tiles, that get T and L at 32 depths. A tile spans the
 * picture from its first texel's centre, at the top left, to its last. The tile that is a share s of
 * the way to the last is at a view z of `nearest + scale * (exp(growth * s) - 1)`.
 */
export interface Froxels {
  transmittance: Image;
  inscatter: Image;
  nearest: number;
  scale: number;
  growth: number;
}

/**
 * A back end. Its calls draw the frame that was last begun, and read nothing back. While the context
 * or the device is lost they draw nothing, and return false or null.
 */
export class Gpu<Native> {
  readonly #executor: Executor<Native, { native: Native }, unknown>;
  readonly #checkBegun: () => void;

  /** @internal */
  constructor(executor: Executor<Native, { native: Native }, unknown>, checkBegun: () => void) {
    this.#executor = executor;
    this.#checkBegun = checkBegun;
  }

  #setTarget(slot: number, image: Image, name: string): void {
    const { pictures } = this.#executor;
    pictures.setImage(slot, image, name, this.#executor.hasBytes(pictures.handleOf(image), name));
  }

  #isReady(): boolean {
    this.#checkBegun();
    return this.#executor.isReady();
  }

  /** Writes the colour with its air to `result`. In place, that costs a copy. Null is WebGL's canvas. */
  apply(color: Image, depth: Depth, result: Image | null = color): boolean {
    if (!this.#isReady()) return false;
    const { core, pictures } = this.#executor;
    const kept = pictures.copyCount;
    this.#setTarget(Slot.color, color, 'color');
    if (result) this.#setTarget(Slot.result, result, 'result');
    else pictures.setCanvas(Slot.result);
    pictures.setDepth(Slot.pictureDepth, depth, 'depth');
    pictures.copyCount = kept;
    return this.#executor.finish(core.call.gpu_apply(color.airCovers ? 1 : 0)) > 0;
  }

  /** Draws the 3D texture that the shader library's `brume_air_shadowed` takes. */
  beamTable(): Native | null {
    if (!this.#isReady()) return null;
    const { core, pictures } = this.#executor;
    const handle = this.#executor.finish(core.call.gpu_beam_table(pictures.width, pictures.height));
    return handle ? this.#executor.textureAt(handle).native : null;
  }

  /** Draws the air at points that fill the view, for transparent surfaces to look up. */
  froxels(froxels: Froxels): boolean {
    if (!this.#isReady()) return false;
    const { core, pictures } = this.#executor;
    this.#setTarget(Slot.color, froxels.transmittance, 'transmittance');
    this.#setTarget(Slot.result, froxels.inscatter, 'inscatter');
    const { nearest, scale, growth } = froxels;
    return (
      this.#executor.finish(core.call.gpu_froxels(pictures.width, pictures.height, nearest, scale, growth)) >
      0
    );
  }

  /** Frees its textures, buffers and programs. */
  dispose(): void {
    this.#executor.dispose();
  }
}
