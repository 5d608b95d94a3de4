import { Core } from './core.js';
import { Describer } from './describe.js';
import { BrumeError } from './error.js';
import type { Executor } from './executor.js';
import type { Depth, Frame, Image, Numbers } from './frame.js';
import { Gpu } from './gpu.js';
import type { Options } from './keys.js';
import { setOptions } from './options.js';
import { Pictures, Slot } from './pictures.js';
import { unpack } from './unpack.js';
import { WebGLExecutor } from './webgl.js';
import { WebGPUExecutor } from './webgpu.js';

/** The macros that a shader defines before the library: `lights` is BRUME_LIGHTS, and so on. */
export interface ShaderSetup {
  lights?: number;
  ring?: number;
  volumes?: number;
  grids?: number;
  droplets?: number;
}

const DEFAULT_SETUP: ShaderSetup = {};

/** The air of one view. Describe each frame with `begin`, and then apply it or ask about it. */
export class Brume {
  readonly #core: Core;
  readonly #pictures: Pictures;
  readonly #describer: Describer;
  #options: Options = {};
  #isBegun = false;
  #gpu: { dispose(): void } | undefined;
  #vectors = new Float32Array();

  static async create(options: Options = {}): Promise<Brume> {
    const air = new Brume(await Core.create());
    air.options = options;
    return air;
  }

  private constructor(core: Core) {
    this.#core = core;
    this.#pictures = new Pictures(core);
    this.#describer = new Describer(core, this.#pictures);
  }

  /** Assign to replace them all, from the next `begin` on. Bad ones throw, and change nothing. */
  get options(): Readonly<Options> {
    return this.#options;
  }
  set options(options: Options) {
    setOptions(this.#core, options);
    this.#options = { ...options };
  }

  /** Replaces the sections that are given, and keeps the others. */
  set(sections: Options): void {
    this.options = { ...this.#options, ...sections };
  }

  /** Whether the options ask for air that the scene lights, which is what a frame's `sky` and `skyMaps` are for. */
  get isLit(): boolean {
    return this.#core.call.is_lit() !== 0;
  }

  begin(frame: Frame): void {
    this.#isBegun = false;
    this.#describer.describe(frame);
    this.#isBegun = true;
  }

  readonly #checkBegun = (): void => {
    if (!this.#isBegun) throw new BrumeError('there is no frame: call begin first');
  };

  /** On the CPU. It rewrites `color.data`. The depth, and the lights' maps, must be in memory too. */
  apply(color: Image, depth: Depth): void {
    this.#checkBegun();
    const core = this.#core;
    const kept = this.#pictures.copyCount;
    try {
      const address = this.#pictures.setImage(Slot.color, color, 'color');
      this.#pictures.setDepth(Slot.pictureDepth, depth, 'depth');
      core.check(core.call.apply());
      const { buffer, byteOffset, byteLength } = color.data as Uint8Array;
      new Uint8Array(buffer, byteOffset, byteLength).set(core.bytes.subarray(address, address + byteLength));
    } finally {
      this.#pictures.copyCount = kept;
    }
  }

  /** The air between two points, as seen from the first. It runs on the CPU. */
  query(from: Numbers, to: Numbers): { transmittance: number[]; inscatter: number[] } {
    this.#checkBegun();
    const core = this.#core;
    core.put(from, 3, 'from');
    core.put(to, 3, 'to', 3);
    core.check(core.call.query());
    return { transmittance: [...core.numbers.subarray(0, 3)], inscatter: [...core.numbers.subarray(3, 6)] };
  }

  /** The frame's `brume_constants`, for a shader that holds `shaderLibrary()`. The array is used again. */
  shaderConstants(setup: ShaderSetup = DEFAULT_SETUP): Float32Array {
    this.#checkBegun();
    const core = this.#core;
    const pictures = this.#pictures;
    const { numbers } = core;
    numbers[0] = setup.lights ?? 8;
    numbers[1] = setup.ring ?? 64;
    numbers[2] = setup.volumes ?? 0;
    numbers[3] = setup.grids ?? 0;
    numbers[4] = setup.droplets ?? 0;
    const { width, height } = pictures;
    const count = core.check(core.call.shader_constants(0, 0, width, height));
    const address = pictures.room(16 * count);
    pictures.copyCount--;
    core.check(core.call.shader_constants(address, count, width, height));
    if (this.#vectors.length !== 4 * count) this.#vectors = new Float32Array(4 * count);
    const { floats } = core;
    for (let i = 0; i < 4 * count; i++) this.#vectors[i] = floats[address / 4 + i] as number;
    return this.#vectors;
  }

  /** Runs the air on a WebGL 2 context, in place of any back end before. */
  webgl(context: WebGL2RenderingContext): Gpu<WebGLTexture> {
    return this.#attach(new WebGLExecutor(this.#core, this.#pictures, context));
  }

  /** Runs the air on a WebGPU device, in place of any back end before. */
  webgpu(device: GPUDevice): Gpu<GPUTexture> {
    return this.#attach(new WebGPUExecutor(this.#core, this.#pictures, device));
  }

  #attach<Native>(executor: Executor<Native, { native: Native }, unknown>): Gpu<Native> {
    this.#gpu?.dispose();
    const gpu = new Gpu(executor, this.#checkBegun);
    this.#gpu = gpu;
    return gpu;
  }
}

/** GLSL ES 3.00 that gives a fragment its air from its position alone. It follows your `#version`. */
export async function shaderLibrary(): Promise<string> {
  return unpack((await import('packed:library')).default).text();
}
