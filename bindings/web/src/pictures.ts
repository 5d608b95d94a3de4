// Hands a frame's pictures to the core: a texture as a handle, and pixels as a copy in its memory.
import type { Core } from './core.js';
import { BrumeError } from './error.js';
import type { Depth, Grid, Image, Picture } from './frame.js';

/** As in native/web.h. */
export const Slot = { color: 0, result: 1, cookie: 2, pictureDepth: 8 } as const;

/** As in brume.h. */
const DEPTH_KINDS = { z: 0, range: 1, device: 2, reversed: 3, logarithmic: 5 };
const ROW_ORDERS = { 'top-down': 0, 'bottom-up': 1 };
const ENCODINGS = { linear: 0, srgb: 1 };
const [FLOAT32, UNORM8] = [0, 2];

export function choice(choices: Record<string, number>, word: string, name: string, key: string): number {
  const number = choices[word];
  if (typeof number === 'number') return number;
  throw new BrumeError(`${name}.${key} must be one of ${Object.keys(choices).join(', ')}, not ${word}`);
}

export interface HostTexture {
  texture: WebGLTexture | GPUTexture;
  layer: number | undefined;
}

type Pixels = Float32Array | Uint8Array | Uint8ClampedArray;

export class Pictures {
  width = 0;
  height = 0;
  /** The texture whose handle is n is at n - 1. Only the first `#textureCount` are of this frame. */
  readonly textures: HostTexture[] = [];
  #textureCount = 0;
  readonly #copies: { address: number; bytes: number }[] = [];
  copyCount = 0;

  constructor(readonly core: Core) {}

  startFrame(width: number, height: number): void {
    if (
      !(
        Number.isInteger(width) &&
        Number.isInteger(height) &&
        width > 0 &&
        height > 0 &&
        Math.max(width, height) <= 65536
      )
    )
      throw new BrumeError(
        `a frame's width and height must be whole numbers from 1 to 65536, not ${width} and ${height}`,
      );
    this.width = width;
    this.height = height;
    this.#textureCount = this.copyCount = 0;
  }

  handleOf(picture: Picture): number {
    const { texture, layer } = picture;
    if (!texture) return 0;
    for (let i = 0; i < this.#textureCount; i++)
      if (this.textures[i]?.texture === texture && this.textures[i]?.layer === layer) return i + 1;
    this.textures[this.#textureCount] ??= { texture, layer };
    const entry = this.textures[this.#textureCount] as HostTexture;
    entry.texture = texture;
    entry.layer = layer;
    return ++this.#textureCount;
  }

  /** The address of room that lasts until the next frame, which uses it again. */
  room(bytes: number): number {
    this.#copies[this.copyCount] ??= { address: 0, bytes: 0 };
    const copy = this.#copies[this.copyCount++] as { address: number; bytes: number };
    if (copy.bytes < bytes) {
      this.core.call.free(copy.address);
      copy.address = copy.bytes = 0;
      copy.address = this.core.allocate(bytes);
      copy.bytes = bytes;
    }
    return copy.address;
  }

  #copy(
    picture: Picture & { data?: Pixels | undefined },
    count: number,
    name: string,
    takesBytes = false,
  ): number {
    const { data } = picture;
    if (picture.texture) return 0;
    const isFloat = data instanceof Float32Array;
    if (!isFloat && !(takesBytes && (data instanceof Uint8Array || data instanceof Uint8ClampedArray)))
      throw new BrumeError(
        `${name} needs a texture, or data in a Float32Array${takesBytes ? ' or a Uint8Array' : ''}`,
      );
    if (data.length !== count)
      throw new BrumeError(`${name}.data must hold ${count} values, but has ${data.length}`);
    const address = this.room(data.byteLength);
    if (isFloat) this.core.floats.set(data, address / 4);
    else this.core.bytes.set(data, address);
    return address;
  }

  #rows(picture: Picture, isWebGL: boolean, name: string): number {
    return choice(ROW_ORDERS, picture.rows ?? (isWebGL ? 'bottom-up' : 'top-down'), name, 'rows');
  }

  /** Returns the address of its pixels' copy. `hasBytes` is of a texture. */
  setImage(slot: number, image: Image, name: string, hasBytes = false): number {
    const { width = this.width, height = this.height } = image;
    const address = this.#copy(image, 4 * width * height, name, true);
    const isBytes = address ? !(image.data instanceof Float32Array) : hasBytes;
    const encoding = choice(ENCODINGS, image.encoding ?? (isBytes ? 'srgb' : 'linear'), name, 'encoding');
    const rows = this.#rows(image, isWebGLTexture(image), name);
    this.core.call.set_image(
      slot,
      address,
      this.handleOf(image),
      width,
      height,
      isBytes ? UNORM8 : FLOAT32,
      rows,
      encoding,
    );
    if (image.premultiplied) this.core.call.premultiply(slot);
    return address;
  }

  /** WebGL's canvas, which has no texture. */
  setCanvas(slot: number): void {
    this.core.call.set_image(
      slot,
      0,
      0,
      this.width,
      this.height,
      UNORM8,
      ROW_ORDERS['bottom-up'],
      ENCODINGS.srgb,
    );
  }

  setDepth(slot: number, depth: Depth, name: string): void {
    const { width = this.width, height = this.height } = depth;
    const address = this.#copy(depth, width * height, name);
    const kind = choice(DEPTH_KINDS, depth.kind ?? (address ? 'z' : 'device'), name, 'kind');
    this.core.call.set_depth(
      slot,
      address,
      this.handleOf(depth),
      width,
      height,
      kind,
      this.#rows(depth, isWebGLTexture(depth), name),
    );
  }

  setGrid(volume: number, grid: Grid): void {
    const address = this.#copy(grid, grid.width * grid.height * grid.depth, 'grid');
    this.core.call.set_grid(volume, address, this.handleOf(grid), grid.width, grid.height, grid.depth);
  }
}

const isWebGLTexture = ({ texture }: Picture): boolean => texture !== undefined && !('createView' in texture);
