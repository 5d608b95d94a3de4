// Runs the passes on WebGL 2. It asks the context nothing in a steady frame, as that would stall it.
import type { Core } from './core.js';
import { BrumeError } from './error.js';
import {
  BLOCK_BYTES,
  BLOCKS,
  Executor,
  Field,
  Format,
  INPUTS,
  PASS_FLOATS,
  roomFor,
  type Source,
  TARGETS,
  Trie,
} from './executor.js';
import type { HostTexture, Pictures } from './pictures.js';

/** In the order of brume_gpu_format. */
const FORMATS = [
  'R16F',
  'RG16F',
  'RGBA16F',
  'R32F',
  'RG32F',
  'RGBA32F',
  'R32UI',
  'RG32UI',
  'RGBA32UI',
  'RGBA8',
] as const;

const COVER = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;

const [FLOAT_ZEROS, UINT_ZEROS] = [new Float32Array(4), new Uint32Array(4)];
/** In the key of a framebuffer: one for each layer of a 3D texture, and one for no target. */
const LAYER_KEYS = Array.from({ length: 256 }, () => ({}));
const NO_TARGET = {};

interface Texture {
  native: WebGLTexture;
  target: GLenum;
  /** Of a host's cube map, or else -1. */
  face: number;
  /** That of a host's is found when it is needed. */
  format: number | undefined;
  width: number;
}

interface Program {
  native: WebGLProgram;
  fragment: WebGLShader;
  source: Source;
  /** Unset until its first use, so that the browser compiles a frame's programs side by side. */
  slots?: number[];
  constants: WebGLUniformLocation | null;
}

interface Common {
  vertex: WebGLShader;
  noVertices: WebGLVertexArrayObject;
  nearest: WebGLSampler;
  constants: WebGLBuffer;
  constantBytes: number;
  framebuffers: Trie<WebGLFramebuffer>;
  allFramebuffers: WebGLFramebuffer[];
}

export class WebGLExecutor extends Executor<WebGLTexture, Texture, Program> {
  #common: Common | null = null;

  constructor(
    core: Core,
    pictures: Pictures,
    readonly gl: WebGL2RenderingContext,
  ) {
    super(core, pictures);
    if (!gl?.texStorage2D) throw new BrumeError("Brume needs WebGL 2: give it a canvas's 'webgl2' context");
    if (!gl.isContextLost()) this.#checkFeatures();
    gl.canvas.addEventListener('webglcontextlost', this.#onLost);
  }

  /** Without preventDefault, the browser never restores the context. */
  readonly #onLost = (event: Event): void => {
    event.preventDefault();
    this.#common = null;
  };

  #checkFeatures(): void {
    if (!this.gl.getExtension('EXT_color_buffer_float'))
      throw new BrumeError('Brume needs the WebGL extension EXT_color_buffer_float, which this device lacks');
  }

  protected isLost(): boolean {
    return this.gl.isContextLost();
  }

  protected prepare(): void {
    if (this.#common) return;
    const { gl } = this;
    this.#checkFeatures();
    const nearest = gl.createSampler();
    gl.samplerParameteri(nearest, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.samplerParameteri(nearest, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    this.#common = {
      vertex: this.#compile(gl.VERTEX_SHADER, COVER),
      noVertices: gl.createVertexArray(),
      nearest,
      constants: gl.createBuffer(),
      constantBytes: 0,
      framebuffers: new Trie(),
      allFramebuffers: [],
    };
    this.install(
      gl.getParameter(gl.MAX_TEXTURE_SIZE),
      gl.getExtension('EXT_float_blend') !== null,
      16 * TARGETS,
    );
  }

  override dispose(): void {
    const { gl } = this;
    gl.canvas.removeEventListener('webglcontextlost', this.#onLost);
    super.dispose();
    if (!this.#common) return;
    this.#forgetFramebuffers();
    gl.deleteShader(this.#common.vertex);
    gl.deleteVertexArray(this.#common.noVertices);
    gl.deleteSampler(this.#common.nearest);
    gl.deleteBuffer(this.#common.constants);
    this.#common = null;
  }

  // ---- Textures ----

  /** A framebuffer keeps a deleted texture's memory. A new texture of the host's is the sign that one may have gone. */
  #forgetFramebuffers(): void {
    const common = this.#common as Common;
    for (const framebuffer of common.allFramebuffers.splice(0)) this.gl.deleteFramebuffer(framebuffer);
    common.framebuffers = new Trie();
  }

  protected wrap({ texture, layer }: HostTexture, isVolume: boolean): Texture {
    const { gl } = this;
    if (!(texture instanceof WebGLTexture))
      throw new BrumeError('a texture for WebGL must be a WebGLTexture');
    if (layer !== undefined && !(layer >= 0 && layer < 6))
      throw new BrumeError(`a cube map has no layer ${layer}`);
    this.#forgetFramebuffers();
    const target = isVolume ? gl.TEXTURE_3D : layer === undefined ? gl.TEXTURE_2D : gl.TEXTURE_CUBE_MAP;
    return { native: texture, target, face: layer ?? -1, format: undefined, width: 0 };
  }

  check_texture(handle: number, _name: number, _width: number, _height: number, layers: number): number {
    return this.textureAt(handle, layers > 0).face;
  }

  #attach(index: number, texture: Texture, layer: number): void {
    const { gl } = this;
    const [point, { native, target, face }] = [gl.COLOR_ATTACHMENT0 + index, texture];
    if (target === gl.TEXTURE_3D) gl.framebufferTextureLayer(gl.FRAMEBUFFER, point, native, 0, layer);
    else
      gl.framebufferTexture2D(
        gl.FRAMEBUFFER,
        point,
        face < 0 ? target : gl.TEXTURE_CUBE_MAP_POSITIVE_X + face,
        native,
        0,
      );
  }

  /** WebGL describes an attachment, but not a texture. */
  #probe(texture: Texture): number | undefined {
    const { gl } = this;
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    this.#attach(0, texture, 0);
    const ask = (name: GLenum) =>
      gl.getFramebufferAttachmentParameter(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, name);
    let format: number | undefined;
    if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE) {
      const [type, bits] = [
        ask(gl.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE),
        ask(gl.FRAMEBUFFER_ATTACHMENT_RED_SIZE),
      ];
      const flag = ask(gl.FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) === gl.SRGB ? Format.srgbFlag : 0;
      if (type === gl.FLOAT || type === gl.UNSIGNED_NORMALIZED)
        format = flag + (bits <= 8 ? Format.rgba8 : bits <= 16 ? Format.rgba16f : Format.rgba32f);
    }
    gl.deleteFramebuffer(framebuffer);
    return format;
  }

  protected formatOf(texture: Texture | null): number | undefined {
    if (!texture) return Format.rgba8;
    texture.format ??= this.#probe(texture);
    return texture.format;
  }

  protected newTexture(format: number, width: number, height: number, layers: number): Texture {
    const { gl } = this;
    const native = gl.createTexture();
    const target = layers ? gl.TEXTURE_3D : gl.TEXTURE_2D;
    const sized = gl[FORMATS[format] as 'RGBA8'];
    gl.bindTexture(target, native);
    if (layers) gl.texStorage3D(target, 1, sized, width, height, layers);
    else gl.texStorage2D(target, 1, sized, width, height);
    // For a host that samples the beam table. Passes have a sampler of their own.
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R])
      gl.texParameteri(target, axis, gl.CLAMP_TO_EDGE);
    return { native, target, face: -1, format, width };
  }

  protected deleteTexture(texture: Texture): void {
    if (!this.#common) return;
    this.#forgetFramebuffers();
    this.gl.deleteTexture(texture.native);
  }

  upload_rows(handle: number, first: number, count: number, texels: number, rowLength: number): void {
    const { gl } = this;
    const { native, format, width } = this.textureAt(handle);
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 4);
    gl.pixelStorei(gl.UNPACK_SKIP_PIXELS, 0);
    gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 0);
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, rowLength);
    gl.bindTexture(gl.TEXTURE_2D, native);
    const layout = format === Format.rgba32f ? gl.RGBA : gl.RED;
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      0,
      first,
      width,
      count,
      layout,
      gl.FLOAT,
      this.core.floats,
      texels / 4,
    );
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 0);
  }

  // ---- Programs ----

  #compile(stage: GLenum, text: string): WebGLShader {
    const shader = this.gl.createShader(stage) as WebGLShader;
    this.gl.shaderSource(shader, text);
    this.gl.compileShader(shader);
    return shader;
  }

  protected newProgram(source: Source): Program {
    const { gl } = this;
    const native = gl.createProgram();
    const fragment = this.#compile(gl.FRAGMENT_SHADER, source.preamble + source.text);
    gl.attachShader(native, (this.#common as Common).vertex);
    gl.attachShader(native, fragment);
    gl.linkProgram(native);
    return { native, fragment, source: { ...source, text: '' }, constants: null };
  }

  protected deleteProgram({ native, fragment }: Program): void {
    if (!this.#common) return;
    this.gl.deleteProgram(native);
    this.gl.deleteShader(fragment);
  }

  /** Waits for the compiler, and binds the program's names to their slots. Returns the inputs that it reads. */
  #link(program: Program): number[] {
    const { gl } = this;
    const { native, source } = program;
    if (!gl.getProgramParameter(native, gl.LINK_STATUS)) {
      const log = gl.getShaderInfoLog(program.fragment) || gl.getProgramInfoLog(native);
      throw new BrumeError(`WebGL cannot compile the ${source.name} shader: ${log}`);
    }
    gl.useProgram(native);
    program.constants = gl.getUniformLocation(native, 'pass');
    for (const [slot, name] of source.blocks.entries()) {
      const index = name ? gl.getUniformBlockIndex(native, name) : gl.INVALID_INDEX;
      if (index !== gl.INVALID_INDEX) gl.uniformBlockBinding(native, index, slot);
    }
    return source.inputs.flatMap((name, slot) => {
      const location = name ? gl.getUniformLocation(native, name) : null;
      if (location) gl.uniform1i(location, slot);
      return location ? [slot] : [];
    });
  }

  // ---- Passes ----

  begin_passes(constants: number, bytes: number): void {
    const { gl } = this;
    const common = this.#common as Common;
    gl.bindBuffer(gl.UNIFORM_BUFFER, common.constants);
    // Each block is bound as the largest that a shader can declare.
    if (common.constantBytes < bytes + BLOCK_BYTES) {
      common.constantBytes = roomFor(bytes + BLOCK_BYTES);
      gl.bufferData(gl.UNIFORM_BUFFER, common.constantBytes, gl.DYNAMIC_DRAW);
    }
    if (bytes) gl.bufferSubData(gl.UNIFORM_BUFFER, 0, this.core.bytes, constants, bytes);
    gl.bindVertexArray(common.noVertices);
    gl.disable(gl.CULL_FACE);
    gl.disable(gl.DEPTH_TEST);
    gl.disable(gl.RASTERIZER_DISCARD);
    gl.disable(gl.SAMPLE_ALPHA_TO_COVERAGE);
    gl.disable(gl.SCISSOR_TEST);
    gl.disable(gl.STENCIL_TEST);
    gl.colorMask(true, true, true, true);
    gl.blendEquation(gl.FUNC_ADD);
    gl.blendFunc(gl.ONE, gl.ONE);
    for (let unit = 0; unit < INPUTS; unit++) gl.bindSampler(unit, common.nearest);
  }

  protected endPasses(): void {
    const { gl } = this;
    for (let unit = 0; unit < INPUTS; unit++) gl.bindSampler(unit, null);
    gl.disable(gl.BLEND);
    gl.bindVertexArray(null);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.activeTexture(gl.TEXTURE0);
  }

  #newFramebuffer(pass: number): WebGLFramebuffer {
    const { gl } = this;
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    const buffers: GLenum[] = [];
    for (let i = 0; i < TARGETS; i++) {
      const handle = this.field(pass, Field.targets + i);
      buffers.push(handle ? gl.COLOR_ATTACHMENT0 + i : gl.NONE);
      if (!handle) continue;
      this.#attach(i, this.textureAt(handle), this.field(pass, Field.layers + i));
    }
    gl.drawBuffers(buffers);
    this.#common?.allFramebuffers.push(framebuffer);
    return framebuffer;
  }

  /** A pass with no target draws to the canvas. */
  #bindTargets(pass: number): void {
    let known = (this.#common as Common).framebuffers;
    let isCanvas = true;
    for (let i = 0; i < TARGETS; i++) {
      const handle = this.field(pass, Field.targets + i);
      known = known
        .step(handle ? this.textureAt(handle) : NO_TARGET)
        .step(LAYER_KEYS[this.field(pass, Field.layers + i)] as object);
      isCanvas &&= !handle;
    }
    if (!isCanvas) known.value ??= this.#newFramebuffer(pass);
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, known.value ?? null);
  }

  #clear(pass: number): void {
    const { gl } = this;
    for (let i = 0; i < TARGETS; i++) {
      const handle = this.field(pass, Field.targets + i);
      if (!handle) continue;
      if (FORMATS[this.textureAt(handle).format ?? 0]?.endsWith('UI'))
        gl.clearBufferuiv(gl.COLOR, i, UINT_ZEROS);
      else gl.clearBufferfv(gl.COLOR, i, FLOAT_ZEROS);
    }
  }

  #draw(pass: number, program: Program): void {
    const { gl } = this;
    program.slots ??= this.#link(program);
    gl.useProgram(program.native);
    for (let i = 0; i < program.slots.length; i++) {
      const slot = program.slots[i] as number;
      const handle = this.field(pass, Field.inputs + slot);
      const input = handle ? this.textureAt(handle) : null;
      gl.activeTexture(gl.TEXTURE0 + slot);
      gl.bindTexture(input?.target ?? gl.TEXTURE_2D, input?.native ?? null);
    }
    const { constants } = this.#common as Common;
    for (let i = 0; i < BLOCKS; i++)
      gl.bindBufferRange(gl.UNIFORM_BUFFER, i, constants, this.field(pass, Field.blocks + i), BLOCK_BYTES);
    gl.uniform4fv(program.constants, this.core.floats, pass / 4 + Field.constants, PASS_FLOATS);
    const at = Field.viewport;
    gl.viewport(
      this.field(pass, at),
      this.field(pass, at + 1),
      this.field(pass, at + 2),
      this.field(pass, at + 3),
    );
    if (this.field(pass, Field.isAdditive)) gl.enable(gl.BLEND);
    else gl.disable(gl.BLEND);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  run_pass(pass: number): void {
    this.#bindTargets(pass);
    const program = this.field(pass, Field.program);
    if (program) this.#draw(pass, this.programAt(program));
    else this.#clear(pass);
  }
}
