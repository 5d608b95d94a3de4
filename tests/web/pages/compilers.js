// Each API's own check of a shader, which is quick as it makes no machine code.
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
