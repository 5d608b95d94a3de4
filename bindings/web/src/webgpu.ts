// Runs the passes on WebGPU, within its default limits. Each call is one submission.
import type { Core } from './core.js';
import { BrumeError } from './error.js';
import {
  BLOCK_BYTES,
  BLOCKS,
  Executor,
  Field,
  Format,
  PASS_FLOATS,
  roomFor,
  type Source,
  TARGETS,
  Trie,
} from './executor.js';
import type { HostTexture, Pictures } from './pictures.js';
import { PASS_BINDING, type Translation, translate } from './wgsl/translate.js';

/** In the order of brume_gpu_format. */
const FORMATS = [
  'r16float',
  'rg16float',
  'rgba16float',
  'r32float',
  'rg32float',
  'rgba32float',
  'r32uint',
  'rg32uint',
  'rgba32uint',
  'rgba8unorm',
] as const;

/** The host's formats that hold colours, each with the one that a copy of it takes. */
const COLOR_FORMATS: Partial<Record<GPUTextureFormat, number>> = {
  rgba8unorm: Format.rgba8,
  bgra8unorm: Format.rgba8,
  'rgba8unorm-srgb': Format.rgba8 + Format.srgbFlag,
  'bgra8unorm-srgb': Format.rgba8 + Format.srgbFlag,
  rgb10a2unorm: Format.rgba16f,
  rg11b10ufloat: Format.rgba16f,
  rgba16float: Format.rgba16f,
  rgba32float: Format.rgba32f,
};
const TARGET_FORMATS: readonly string[] = [...FORMATS, ...Object.keys(COLOR_FORMATS)];

/** WebGPU's flags. Their own names are not there without it, and not in every TypeScript. */
const [TEXTURE_COPY_DST, TEXTURE_BINDING, RENDER_ATTACHMENT] = [2, 4, 16];
const [BUFFER_COPY_DST, UNIFORM, FRAGMENT] = [8, 64, 2];

/** Bytes from one pass's constants to the next: the largest that a device may ask for. */
const PASS_STRIDE = 256;

const COVER = `@vertex fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4<f32> {
  return vec4(select(-1.0, 3.0, i == 1), select(-1.0, 3.0, i == 2), 0.0, 1.0);
}`;
const ADD: GPUBlendComponent = { srcFactor: 'one', dstFactor: 'one' };

interface Texture {
  native: GPUTexture;
  view: GPUTextureView;
  /** Its place in TARGET_FORMATS, from 1. */
  formatKey: number;
  /** For each layer that has been drawn to. */
  attachments: GPURenderPassColorAttachment[];
}

interface Program {
  name: string;
  module: GPUShaderModule;
  inputs: Translation['inputs'];
  layout: GPUBindGroupLayout;
  groups: Trie<GPUBindGroup>;
  /** By its targets' formats and its blending. */
  pipelines: Map<number, GPURenderPipeline>;
}

interface Constants {
  buffer: GPUBuffer;
  group: GPUBindGroup;
  /** The passes' own, which follow the plan's in the buffer. */
  staged: Float32Array<ArrayBuffer>;
}

export class WebGPUExecutor extends Executor<GPUTexture, Texture, Program> {
  readonly #vertex: GPUShaderModule;
  readonly #blockLayout: GPUBindGroupLayout;
  /** For the inputs that a pass leaves out, by their type. */
  readonly #blanks: Record<string, Texture>;
  #isLost = false;
  #isInstalled = false;
  /** WebGPU reports a bad shader later, so it is thrown by the calls after that. */
  #failure: BrumeError | null = null;
  #constants: Constants | null = null;
  #planBytes = 0;
  #passCount = 0;
  #encoder: GPUCommandEncoder | null = null;
  #open: GPURenderPassEncoder | null = null;
  // These are filled again for each use.
  readonly #attachments: (GPURenderPassColorAttachment | null)[] = new Array(TARGETS).fill(null);
  readonly #descriptor = { colorAttachments: this.#attachments };
  readonly #offsets = new Uint32Array(BLOCKS + 1);
  readonly #commands: GPUCommandBuffer[] = [];
  readonly #upload = {
    to: { texture: {} as GPUTexture, origin: { y: 0 } },
    from: { offset: 0, bytesPerRow: 0 },
    size: { width: 0, height: 0 },
  };

  constructor(
    core: Core,
    pictures: Pictures,
    readonly device: GPUDevice,
  ) {
    super(core, pictures);
    if (!device?.createShaderModule)
      throw new BrumeError('Brume needs a GPUDevice, and this browser may lack WebGPU');
    device.lost.then(() => {
      this.#isLost = true;
    });
    this.#vertex = device.createShaderModule({ code: COVER });
    this.#blockLayout = device.createBindGroupLayout({
      entries: Array.from(this.#offsets, (_, binding) => ({
        binding,
        visibility: FRAGMENT,
        buffer: { hasDynamicOffset: true },
      })),
    });
    const blank = (format: (typeof FORMATS)[number], layers: number) =>
      this.newTexture(FORMATS.indexOf(format), 1, 1, layers, 'nothing');
    this.#blanks = {
      sampler2D: blank('r32float', 0),
      usampler2D: blank('r32uint', 0),
      sampler3D: blank('r32float', 1),
    };
  }

  protected isLost(): boolean {
    return this.#isLost;
  }

  protected prepare(): void {
    if (this.#failure) throw this.#failure;
    if (this.#isInstalled) return;
    const { limits, features } = this.device;
    this.install(
      limits.maxTextureDimension2D,
      features.has('float32-blendable'),
      limits.maxColorAttachmentBytesPerSample,
    );
    this.#isInstalled = true;
  }

  override dispose(): void {
    super.dispose();
    for (const blank of Object.values(this.#blanks)) this.deleteTexture(blank);
    this.#constants?.buffer.destroy();
  }

  // ---- Textures ----

  #describe(native: GPUTexture, view: GPUTextureView): Texture {
    return { native, view, formatKey: TARGET_FORMATS.indexOf(native.format) + 1, attachments: [] };
  }

  protected wrap(host: HostTexture): Texture {
    if (!(host.texture instanceof GPUTexture))
      throw new BrumeError('a texture for WebGPU must be a GPUTexture');
    const native = host.texture;
    if (native.dimension === '3d') return this.#describe(native, native.createView({ mipLevelCount: 1 }));
    const layer = host.layer ?? 0;
    if (!(layer >= 0 && layer < native.depthOrArrayLayers))
      throw new BrumeError(`the texture has no layer ${layer}`);
    const bound = (native as { textureBindingViewDimension?: string }).textureBindingViewDimension;
    if (bound && bound !== '2d')
      throw new BrumeError(
        "a cube map or an array needs the WebGPU feature 'core-features-and-limits', which this device lacks",
      );
    const aspect = native.format.startsWith('depth') ? 'depth-only' : 'all';
    return this.#describe(
      native,
      native.createView({
        dimension: '2d',
        baseArrayLayer: layer,
        arrayLayerCount: 1,
        mipLevelCount: 1,
        aspect,
      }),
    );
  }

  check_texture(handle: number, name: number, width: number, height: number, layers: number): number {
    const { native } = this.textureAt(handle);
    if (native.sampleCount > 1)
      throw new BrumeError(`${this.core.text(name)} is multisampled: resolve it first`);
    if (
      native.width !== width ||
      native.height !== height ||
      (layers > 0 && native.depthOrArrayLayers !== layers)
    )
      throw new BrumeError(
        `${this.core.text(name)} is said to be ${width}x${height}, but its texture is ${native.width}x${native.height}`,
      );
    return -1;
  }

  protected formatOf(texture: Texture | null): number | undefined {
    if (!texture) throw new BrumeError("with WebGPU, give the canvas's getCurrentTexture() as the result");
    return COLOR_FORMATS[texture.native.format];
  }

  protected newTexture(format: number, width: number, height: number, layers: number, name: string): Texture {
    const native = this.device.createTexture({
      label: `Brume: ${name}`,
      format: FORMATS[format] as GPUTextureFormat,
      size: [width, height, layers || 1],
      dimension: layers ? '3d' : '2d',
      usage: TEXTURE_COPY_DST | TEXTURE_BINDING | RENDER_ATTACHMENT,
    });
    return this.#describe(native, native.createView());
  }

  protected deleteTexture(texture: Texture): void {
    texture.native.destroy();
  }

  upload_rows(handle: number, first: number, count: number, texels: number, rowLength: number): void {
    const { to, from, size } = this.#upload;
    to.texture = this.textureAt(handle).native;
    to.origin.y = first;
    from.offset = texels;
    from.bytesPerRow = rowLength * (to.texture.format === 'rgba32float' ? 16 : 4);
    size.width = to.texture.width;
    size.height = count;
    this.device.queue.writeTexture(to, this.core.bytes, from, size);
  }

  // ---- Programs ----

  #watch<T>(name: string, create: () => T): T {
    this.device.pushErrorScope('validation');
    this.device.pushErrorScope('internal');
    const made = create();
    for (let scopes = 2; scopes > 0; scopes--) {
      this.device.popErrorScope().then(
        (error) => {
          if (error)
            this.#failure ??= new BrumeError(`WebGPU cannot compile the ${name} shader: ${error.message}`);
        },
        () => {}, // the device is lost
      );
    }
    return made;
  }

  protected newProgram(source: Source): Program {
    const { device } = this;
    const { name } = source;
    const { code, inputs } = translate(source.preamble + source.text, source);
    const layout = device.createBindGroupLayout({
      entries: inputs.map(({ slot, type }) => ({
        binding: slot,
        visibility: FRAGMENT,
        texture: {
          sampleType: type === 'usampler2D' ? 'uint' : 'unfilterable-float',
          viewDimension: type === 'sampler3D' ? '3d' : '2d',
        },
      })),
    });
    const module = this.#watch(name, () => device.createShaderModule({ label: `Brume: ${name}`, code }));
    return { name, module, inputs, layout, groups: new Trie(), pipelines: new Map() };
  }

  protected deleteProgram(): void {}

  #newPipeline(pass: number, { name, module, layout }: Program): GPURenderPipeline {
    const { device } = this;
    const blending = this.field(pass, Field.isAdditive) ? { blend: { color: ADD, alpha: ADD } } : {};
    const targets = this.#attachments.map((_, i) => {
      const target = this.#targetOf(pass, i);
      return target && { format: target.native.format, ...blending };
    });
    return this.#watch(name, () =>
      device.createRenderPipeline({
        label: `Brume: ${name}`,
        layout: device.createPipelineLayout({ bindGroupLayouts: [layout, this.#blockLayout] }),
        vertex: { module: this.#vertex },
        fragment: { module, targets },
      }),
    );
  }

  #pipelineFor(pass: number, program: Program): GPURenderPipeline {
    let key = this.field(pass, Field.isAdditive);
    for (let i = 0; i < TARGETS; i++) key = 32 * key + (this.#targetOf(pass, i)?.formatKey ?? 0);
    if (!program.pipelines.has(key)) program.pipelines.set(key, this.#newPipeline(pass, program));
    return program.pipelines.get(key) as GPURenderPipeline;
  }

  // ---- Passes ----

  #newConstants(size: number): Constants {
    this.#constants?.buffer.destroy();
    const buffer = this.device.createBuffer({
      label: 'Brume: constants',
      size,
      usage: UNIFORM | BUFFER_COPY_DST,
    });
    const entries = Array.from(this.#offsets, (_, binding) => ({
      binding,
      resource: { buffer, size: binding === PASS_BINDING ? 4 * PASS_FLOATS : BLOCK_BYTES },
    }));
    return {
      buffer,
      group: this.device.createBindGroup({ layout: this.#blockLayout, entries }),
      staged: new Float32Array(size / 4),
    };
  }

  begin_passes(constants: number, bytes: number, mostPasses: number): void {
    // Each block is bound as the largest that a shader can declare.
    const needed = bytes + Math.max(BLOCK_BYTES, mostPasses * PASS_STRIDE);
    if (!this.#constants || this.#constants.buffer.size < needed)
      this.#constants = this.#newConstants(roomFor(needed));
    this.device.queue.writeBuffer(this.#constants.buffer, 0, this.core.bytes, constants, bytes);
    this.#planBytes = bytes;
    this.#passCount = 0;
    this.#encoder = this.device.createCommandEncoder();
  }

  protected endPasses(): void {
    if (!this.#encoder || !this.#constants) return;
    this.#open?.end();
    const { buffer, staged } = this.#constants;
    this.device.queue.writeBuffer(buffer, this.#planBytes, staged, 0, (this.#passCount * PASS_STRIDE) / 4);
    this.#commands[0] = this.#encoder.finish();
    this.#encoder = this.#open = null;
    this.device.queue.submit(this.#commands);
  }

  #targetOf(pass: number, index: number): Texture | null {
    const handle = this.field(pass, Field.targets + index);
    return handle ? this.textureAt(handle) : null;
  }

  #attachmentOf({ native, view, attachments }: Texture, layer: number): GPURenderPassColorAttachment {
    if (!attachments[layer] && !(native.usage & RENDER_ATTACHMENT))
      throw new BrumeError('a texture that is drawn to needs the usage RENDER_ATTACHMENT');
    attachments[layer] ??= {
      view,
      loadOp: 'load',
      storeOp: 'store',
      ...(native.dimension === '3d' && { depthSlice: layer }),
    };
    return attachments[layer];
  }

  /** Passes with the same targets share one render pass. */
  #openTargets(pass: number, clears: boolean): GPURenderPassEncoder {
    let isSame = !clears;
    for (let i = 0; i < TARGETS; i++) {
      const target = this.#targetOf(pass, i);
      const attachment = target && this.#attachmentOf(target, this.field(pass, Field.layers + i));
      if (attachment) attachment.loadOp = clears ? 'clear' : 'load';
      isSame &&= attachment === this.#attachments[i];
      this.#attachments[i] = attachment;
    }
    if (this.#open && isSame) return this.#open;
    this.#open?.end();
    this.#open = (this.#encoder as GPUCommandEncoder).beginRenderPass(this.#descriptor);
    return this.#open;
  }

  #inputOf(pass: number, { slot, type }: Program['inputs'][number]): Texture {
    const handle = this.field(pass, Field.inputs + slot);
    return handle ? this.textureAt(handle) : (this.#blanks[type] as Texture);
  }

  #newGroup(pass: number, { inputs, layout }: Program): GPUBindGroup {
    const entries = inputs.map((input) => {
      const { native, view } = this.#inputOf(pass, input);
      if (!(native.usage & TEXTURE_BINDING))
        throw new BrumeError('a texture that is read needs the usage TEXTURE_BINDING');
      return { binding: input.slot, resource: view };
    });
    return this.device.createBindGroup({ layout, entries });
  }

  #bind(encoder: GPURenderPassEncoder, pass: number, program: Program): void {
    let known = program.groups;
    for (let i = 0; i < program.inputs.length; i++)
      known = known.step(this.#inputOf(pass, program.inputs[i] as Program['inputs'][number]));
    known.value ??= this.#newGroup(pass, program);
    encoder.setBindGroup(0, known.value);

    const { group, staged } = this.#constants as Constants;
    const { floats } = this.core;
    const offset = PASS_STRIDE * this.#passCount++;
    for (let i = 0; i < PASS_FLOATS; i++)
      staged[offset / 4 + i] = floats[pass / 4 + Field.constants + i] as number;
    for (let i = 0; i < BLOCKS; i++) this.#offsets[i] = this.field(pass, Field.blocks + i);
    this.#offsets[PASS_BINDING] = this.#planBytes + offset;
    encoder.setBindGroup(1, group, this.#offsets, 0, BLOCKS + 1);
  }

  run_pass(pass: number): void {
    const handle = this.field(pass, Field.program);
    const encoder = this.#openTargets(pass, !handle);
    if (!handle) return;
    const program = this.programAt(handle);
    encoder.setPipeline(this.#pipelineFor(pass, program));
    this.#bind(encoder, pass, program);
    const at = Field.viewport;
    encoder.setViewport(
      this.field(pass, at),
      this.field(pass, at + 1),
      this.field(pass, at + 2),
      this.field(pass, at + 3),
      0,
      1,
    );
    encoder.draw(3);
  }
}
