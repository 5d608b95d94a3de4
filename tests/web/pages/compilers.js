// Each API's own check of a shader, which is quick as it makes no machine code.
import { webgl, webgpu } from './devices.js';

let gl;
let device;

export function webglLog(source) {
  gl ??= document.createElement('canvas').getContext('webgl2');
  const shader = gl.createShader(gl.FRAGMENT_SHADER);
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  return gl.getShaderParameter(shader, gl.COMPILE_STATUS) ? '' : gl.getShaderInfoLog(shader);
}

export async function webgpuLog(code) {
  device ??= await (await navigator.gpu.requestAdapter()).requestDevice();
  const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
  return messages.map(({ message, lineNum }) => `${message}: ${code.split('\n')[lineNum - 1]}`).join('\n');
}

/** The four floats that a shader with no inputs writes. */
export function runGlsl(source) {
  const api = webgl();
  const { gl } = api;
  gl.getExtension('EXT_color_buffer_float');
  const program = gl.createProgram();
  const cover = '#version 300 es\nvoid main() { gl_PointSize = 1.0; gl_Position = vec4(0, 0, 0, 1); }';
  for (const [stage, text] of [
    [gl.VERTEX_SHADER, cover],
    [gl.FRAGMENT_SHADER, source],
  ]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  const target = api.texture(new Float32Array(4), 1, 1);
  api.read(target, 1, 1); // which leaves it bound
  gl.viewport(0, 0, 1, 1);
  gl.drawArrays(gl.POINTS, 0, 1);
  return api.read(target, 1, 1).then((pixel) => [...pixel]);
}

export async function runWgsl(code) {
  const api = await webgpu();
  const { device } = api;
  const point = device.createShaderModule({
    code: '@vertex fn main() -> @builtin(position) vec4f { return vec4f(0, 0, 0, 1); }',
  });
  const fragment = { module: device.createShaderModule({ code }), targets: [{ format: 'rgba32float' }] };
  const target = api.texture(new Float32Array(4), 1, 1);
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: target.createView(), loadOp: 'clear', storeOp: 'store' }],
  });
  pass.setPipeline(
    device.createRenderPipeline({
      layout: 'auto',
      vertex: { module: point },
      fragment,
      primitive: { topology: 'point-list' },
    }),
  );
  pass.draw(1);
  pass.end();
  device.queue.submit([encoder.finish()]);
  return [...(await api.read(target, 1, 1))];
}
