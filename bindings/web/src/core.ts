// One instance of the WebAssembly module. native/*.c says what each of its functions takes.
import packedShaders from 'packed:shaders';
import packedModule from 'packed:wasm';
import { BrumeError } from './error.js';
import { type Shaders, unpack } from './unpack.js';

type Name =
  | '_initialize'
  | 'malloc'
  | 'free'
  | 'create'
  | 'message'
  | 'numbers'
  | 'set_options'
  | 'volume_count'
  | 'is_lit'
  | 'start'
  | 'set_matrices'
  | 'move_volume'
  | 'set_grid'
  | 'add_map'
  | 'begin'
  | 'light_key_name'
  | 'light_key_count'
  | 'start_light'
  | 'set_light_key'
  | 'add_light'
  | 'set_image'
  | 'premultiply'
  | 'set_depth'
  | 'apply'
  | 'query'
  | 'shader_constants'
  | 'set_device'
  | 'gpu_apply'
  | 'gpu_beam_table'
  | 'gpu_froxels';
type Exports = Record<Name, (...numbers: number[]) => number> & { memory: WebAssembly.Memory };

/** What native/device.c calls. A text is its address, which is only read to make something or to fail. */
export interface Device {
  check_texture(handle: number, name: number, width: number, height: number, layers: number): number;
  describe_image(handle: number, name: number): number;
  create_texture(format: number, width: number, height: number, layers: number, name: number): number;
  destroy_texture(handle: number): void;
  create_program(name: number, text: number, preamble: number, inputs: number, blocks: number): number;
  destroy_program(handle: number): void;
  upload_rows(handle: number, first: number, count: number, texels: number, rowLength: number): void;
  begin_passes(constants: number, bytes: number, mostPasses: number): void;
  run_pass(pass: number): void;
}

let compiled: Promise<[WebAssembly.Module, Shaders]> | undefined;

async function compile(): Promise<[WebAssembly.Module, Shaders]> {
  for (const feature of ['WebAssembly', 'DecompressionStream'])
    if (!(feature in globalThis)) throw new BrumeError(`Brume needs ${feature}, which this browser lacks`);
  const bytes = await unpack(packedModule).arrayBuffer();
  const module = WebAssembly.compile(bytes).catch((cause: Error) => {
    throw new BrumeError(
      `Brume needs WebAssembly with SIMD, and 'wasm-unsafe-eval' in any Content Security Policy: ${cause.message}`,
      { cause },
    );
  });
  return Promise.all([module, unpack(packedShaders).json()]);
}

export class Core {
  readonly call: Exports;
  device: Device | null = null;
  /** What the device threw. An exception must not unwind the module, whose stack it would leak. */
  #failure: unknown = null;
  #bytes = new Uint8Array();
  #words = new Uint32Array();
  #floats = new Float32Array();
  #numbers = new Float64Array();

  static async create(): Promise<Core> {
    compiled ??= compile();
    const [module, shaders] = await compiled;
    const imports: Record<string, Record<string, (...numbers: number[]) => unknown>> = {};
    let core: Core;
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
      imports[from] ??= {};
      // The C library also asks for WASI. It only uses that to find an empty environment.
      imports[from][name] =
        from === 'device'
          ? (a, b, c, d, e) => core.#forward(name, a, b, c, d, e)
          : (a, b) => (name === 'environ_sizes_get' ? core.#clear(a, b) : 0);
    }
    core = new Core(await WebAssembly.instantiate(module, imports), shaders);
    core.call._initialize();
    core.check(core.call.create());
    return core;
  }

  private constructor(
    instance: WebAssembly.Instance,
    readonly shaders: Shaders,
  ) {
    this.call = instance.exports as Exports;
  }

  #clear(...addresses: number[]): number {
    for (const address of addresses) this.words[address / 4] = 0;
    return 0;
  }

  #forward(name: string, a: number, b: number, c: number, d: number, e: number): unknown {
    if (name === 'has_failed') return this.#failure !== null;
    try {
      return this.#failure ? 0 : this.device?.[name as keyof Device](a, b, c, d, e);
    } catch (error) {
      this.#failure = error;
      return 0;
    }
  }

  /** A view is emptied when the memory grows, so none may be kept across a call. */
  #view(): this {
    if (this.#bytes.length > 0) return this;
    const buffer = this.call.memory.buffer as ArrayBuffer;
    this.#bytes = new Uint8Array(buffer);
    this.#words = new Uint32Array(buffer);
    this.#floats = new Float32Array(buffer);
    this.#numbers = new Float64Array(buffer, this.call.numbers(), 32);
    return this;
  }

  get bytes(): Uint8Array<ArrayBuffer> {
    return this.#view().#bytes;
  }
  get words(): Uint32Array<ArrayBuffer> {
    return this.#view().#words;
  }
  get floats(): Float32Array<ArrayBuffer> {
    return this.#view().#floats;
  }
  /** The vectors and matrices among the next call's arguments. */
  get numbers(): Float64Array<ArrayBuffer> {
    return this.#view().#numbers;
  }

  /** Puts `count` numbers among those, from `at` on. */
  put(values: ArrayLike<number>, count: number, name: string, at = 0): void {
    if (values?.length !== count) throw new BrumeError(`${name} must be ${count} numbers`);
    const { numbers } = this;
    for (let i = 0; i < count; i++) numbers[at + i] = values[i] as number;
  }

  text(address: number): string {
    return address
      ? new TextDecoder().decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)))
      : '';
  }

  allocate(bytes: number): number {
    const address = bytes < 2 ** 31 ? this.call.malloc(bytes) : 0;
    if (address <= 0) throw new BrumeError(`out of memory: ${bytes} bytes are needed`);
    return address;
  }

  /** Returns a call's result, or throws its reason if that is 0. */
  check(result: number): number {
    const failure = this.#failure;
    this.#failure = null;
    if (failure) throw failure;
    if (!result) throw new BrumeError(this.text(this.call.message()));
    return result;
  }
}
