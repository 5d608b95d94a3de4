// What the two executors share: handles, and the form in which native/device.c hands over a pass.
import type { Core, Device } from './core.js';
import { BrumeError } from './error.js';
import type { HostTexture, Pictures } from './pictures.js';
import { shaderText } from './unpack.js';
import type { Slots } from './wgsl/translate.js';

/** As in brume/gpu.h. */
export const [INPUTS, TARGETS, BLOCKS, PASS_FLOATS, BLOCK_BYTES] = [16, 4, 4, 32, 16384];
export const Format = { rgba16f: 2, rgba32f: 5, rgba8: 9, srgbFlag: 16 } as const;

/** Where each field of a flat_pass starts, in words. */
export const Field = {
  program: 0,
  isAdditive: 1,
  viewport: 2,
  targets: 6,
  layers: 10,
  inputs: 14,
  blocks: 30,
  constants: 34,
} as const;

/** The handles from here on are of the executor's own textures, and those below of the host's. */
const FIRST_OWN = 1 << 20;

export interface Source extends Slots {
  name: string;
  /** GLSL ES 3.00, whose #version and switches are in the preamble. */
  preamble: string;
  text: string;
}

/** Finds what was made for a list of objects, and forgets it with any of them. A lookup allocates nothing. */
export class Trie<T> {
  value: T | undefined;
  #children: WeakMap<object, Trie<T>> | undefined;

  step(key: object): Trie<T> {
    this.#children ??= new WeakMap();
    let child = this.#children.get(key);
    if (!child) {
      child = new Trie();
      this.#children.set(key, child);
    }
    return child;
  }
}

function keep<T>(list: (T | undefined)[], item: T): number {
  const free = list.indexOf(undefined);
  const index = free < 0 ? list.length : free;
  list[index] = item;
  return index;
}

export abstract class Executor<Native, Texture extends { native: Native }, Program> implements Device {
  #textures: (Texture | undefined)[] = [];
  #programs: (Program | undefined)[] = [];
  #wrapped = new WeakMap<object, Texture[]>();
  #isDisposed = false;

  constructor(
    readonly core: Core,
    readonly pictures: Pictures,
  ) {}

  protected abstract isLost(): boolean;
  /** Makes what every pass needs, unless it is there. */
  protected abstract prepare(): void;
  protected abstract endPasses(): void;
  protected abstract wrap(host: HostTexture, isVolume: boolean): Texture;
  /** A Format, with its flag for sRGB. */
  protected abstract formatOf(texture: Texture | null): number | undefined;
  protected abstract newTexture(
    format: number,
    width: number,
    height: number,
    layers: number,
    name: string,
  ): Texture;
  protected abstract deleteTexture(texture: Texture): void;
  protected abstract newProgram(source: Source): Program;
  protected abstract deleteProgram(program: Program): void;
  abstract check_texture(handle: number, name: number, width: number, height: number, layers: number): number;
  abstract upload_rows(handle: number, first: number, count: number, texels: number, rowLength: number): void;
  abstract begin_passes(constants: number, bytes: number, mostPasses: number): void;
  abstract run_pass(pass: number): void;

  /** Starts afresh, as a lost device has taken its textures and programs with it. */
  protected install(maxTextureSize: number, hasFloatBlend: boolean, targetBytes: number): void {
    this.#textures = [];
    this.#programs = [];
    this.#wrapped = new WeakMap();
    this.core.device = this;
    this.core.call.set_device(maxTextureSize, Number(hasFloatBlend), targetBytes);
  }

  isReady(): boolean {
    if (this.#isDisposed) throw new BrumeError('this back end has been disposed of, or replaced');
    if (this.isLost()) return false;
    this.prepare();
    return true;
  }

  /** Takes the result of a call that ran a plan. */
  finish(result: number): number {
    this.endPasses();
    try {
      return this.core.check(result);
    } catch (error) {
      if (this.isLost()) return 0;
      throw error;
    }
  }

  dispose(): void {
    this.#isDisposed = true;
    for (const texture of this.#textures.splice(0)) if (texture) this.deleteTexture(texture);
    for (const program of this.#programs.splice(0)) if (program) this.deleteProgram(program);
  }

  textureAt(handle: number, isVolume = false): Texture {
    if (handle >= FIRST_OWN) return this.#textures[handle - FIRST_OWN] as Texture;
    const host = this.pictures.textures[handle - 1] as HostTexture;
    let layers = this.#wrapped.get(host.texture);
    if (!layers) {
      layers = [];
      this.#wrapped.set(host.texture, layers);
    }
    const index = (host.layer ?? -1) + 1;
    layers[index] ??= this.wrap(host, isVolume);
    return layers[index];
  }

  protected programAt(handle: number): Program {
    return this.#programs[handle - 1] as Program;
  }

  /** Whether a colour texture has 8 bits. */
  hasBytes(handle: number, name: string): boolean {
    if (!handle) throw new BrumeError(`${name} needs a texture`);
    const format = this.formatOf(this.textureAt(handle));
    if (format === undefined)
      throw new BrumeError(`${name} must be a texture of colours that can be drawn to`);
    return format % Format.srgbFlag === Format.rgba8;
  }

  describe_image(handle: number): number {
    return this.formatOf(handle ? this.textureAt(handle) : null) as number;
  }

  create_texture(format: number, width: number, height: number, layers: number, name: number): number {
    return (
      FIRST_OWN + keep(this.#textures, this.newTexture(format, width, height, layers, this.core.text(name)))
    );
  }

  destroy_texture(handle: number): void {
    this.deleteTexture(this.textureAt(handle));
    this.#textures[handle - FIRST_OWN] = undefined;
  }

  create_program(name: number, text: number, preamble: number, inputs: number, blocks: number): number {
    const { core } = this;
    const names = (at: number, count: number) =>
      Array.from(core.words.subarray(at / 4, at / 4 + count), (word) => core.text(word));
    const program = this.newProgram({
      name: core.text(name),
      preamble: core.text(preamble),
      text: shaderText(core.shaders, core.text(text)),
      inputs: names(inputs, INPUTS),
      blocks: names(blocks, BLOCKS),
    });
    return 1 + keep(this.#programs, program);
  }

  destroy_program(handle: number): void {
    this.deleteProgram(this.programAt(handle));
    this.#programs[handle - 1] = undefined;
  }

  /** One word of the pass at an address. */
  protected field(pass: number, index: number): number {
    return this.core.words[pass / 4 + index] as number;
  }
}

/** Buffers come in powers of two, so that a frame with one more pass seldom needs a new one. */
export const roomFor = (bytes: number): number => 2 ** (32 - Math.clz32(bytes - 1));
