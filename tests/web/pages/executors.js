import { Brume, shaderLibrary } from 'brume';
import { uploaded, webgl, webgpu } from './devices.js';
import { codesApart, costlyCalls } from './measures.js';
import { HEIGHT, shotNamed, WIDTH } from './shots.js';

const apis = {};

async function onCpu(air, { frame, color, depth }) {
  const data = color.data.slice();
  air.begin(frame);
  air.apply({ data }, depth);
  return data;
}

export async function againstCpu(apiName, shotName) {
  apis[apiName] ??= await { webgl, webgpu }[apiName]();
  const api = apis[apiName];
  const shot = shotNamed(shotName);
  const air = await Brume.create(shot.options);
  const expected = await onCpu(air, shot);

  const gpu = api.attach(air);
  const { frame, color, depth } = uploaded(shot, api, shot.frame);
  const result = { texture: api.texture(new Float32Array(expected.length), WIDTH, HEIGHT), rows: 'top-down' };
  const draw = () => {
    air.begin(frame);
    gpu.apply(color, depth, result);
  };
  draw();
  const found = await api.read(result.texture, WIDTH, HEIGHT);
  const calls = costlyCalls(draw);
  const again = await api.read(result.texture, WIDTH, HEIGHT);
  gpu.dispose();
  return {
    codes: codesApart(found, expected),
    air: codesApart(shot.color.data, expected),
    repeat: codesApart(found, again),
    calls,
  };
}

/** A plane at a view z of 9, from the shader library and its beam table, in a shader of the host's own. */
export async function library() {
  apis.webgl ??= webgl();
  const { gl, texture, read, attach } = apis.webgl;
  const shot = shotNamed('beams');
  shot.frame.lights.length = 1;
  const air = await Brume.create(shot.options);
  const depth = { data: new Float32Array(WIDTH * HEIGHT).fill(9) };
  const expected = await onCpu(air, {
    ...shot,
    depth,
    color: { data: new Float32Array(4 * WIDTH * HEIGHT).fill(0.1) },
  });
  const gpu = attach(air);
  air.begin(uploaded(shot.frame, apis.webgl));
  const table = gpu.beamTable();

  const [view, projection] = [shot.frame.camera.view, shot.frame.camera.projection];
  const sources = {
    VERTEX_SHADER:
      'void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }',
    FRAGMENT_SHADER: `${await shaderLibrary()}
      uniform sampler3D table;
      out vec4 color;
      void main() {
        vec2 clip = (gl_FragCoord.xy / vec2(${WIDTH}, ${HEIGHT}) * 2.0 - 1.0) * vec2(1, -1);
        vec3 from_eye = 9.0 * vec3(clip / vec2(${projection[0]}, ${projection[5]}), -1) * mat3(mat4(${view}));
        color = vec4(brume_composite(brume_air_shadowed(from_eye, table), vec3(0.1), 1.0), 1);
      }`,
  };
  const program = gl.createProgram();
  for (const [stage, source] of Object.entries(sources)) {
    const shader = gl.createShader(gl[stage]);
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.uniform4fv(gl.getUniformLocation(program, 'brume_constants'), air.shaderConstants());
  const target = texture(new Float32Array(expected.length), WIDTH, HEIGHT);
  await read(target, WIDTH, HEIGHT); // which leaves it bound
  gl.bindTexture(gl.TEXTURE_3D, table);
  gl.viewport(0, 0, WIDTH, HEIGHT);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  return codesApart(await read(target, WIDTH, HEIGHT), expected);
}

/** A mid grey in even fog, drawn to the canvas. Returns its code there. */
export async function toCanvas(apiName) {
  const api = await { webgl, webgpu }[apiName]();
  const air = await Brume.create({ fog: { density: 0.1, color: [1, 1, 1] } });
  const gpu = api.attach(air);
  const canvas = api.gl?.canvas ?? document.createElement('canvas');
  Object.assign(canvas, { width: 4, height: 4 });
  const context = api.device && canvas.getContext('webgpu');
  context?.configure({ device: api.device, format: navigator.gpu.getPreferredCanvasFormat() });
  air.begin({ width: 4, height: 4 });
  const color = {
    texture: api.texture(
      Float32Array.from({ length: 64 }, (_, i) => (i % 4 === 3 ? 1 : 0.2)),
      4,
      4,
    ),
  };
  gpu.apply(
    color,
    { data: new Float32Array(16).fill(5), kind: 'range' },
    context ? { texture: context.getCurrentTexture() } : null,
  );
  const copy = new OffscreenCanvas(4, 4).getContext('2d');
  copy.drawImage(canvas, 0, 0);
  return copy.getImageData(1, 1, 1, 1).data[0];
}

/** The messages for calls that are wrong, and then whether a right one still draws. */
export async function refusals(apiName) {
  const api = await { webgl, webgpu }[apiName]();
  const air = await Brume.create({ fog: true });
  const gpu = api.attach(air);
  const image = (width, height) => ({
    texture: api.texture(new Float32Array(4 * width * height), width, height),
    width,
    height,
  });
  const [color, depth] = [image(4, 4), { data: new Float32Array(16) }];
  const froxels = { transmittance: image(16, 8), inscatter: image(16, 8), nearest: 0, scale: 1, growth: 1 };
  const messageOf = (call) => {
    try {
      return call();
    } catch (error) {
      return `${error.name}: ${error.message}`;
    }
  };
  return [
    () => gpu.apply(color, depth),
    () => air.begin({ width: 4, height: 4 }) ?? gpu.apply({ data: new Float32Array(64) }, depth),
    () => gpu.apply({ texture: {} }, depth),
    () => gpu.apply(color, depth, image(8, 4)),
    () => gpu.froxels({ ...froxels, transmittance: color }),
    () => gpu.froxels({ ...froxels, inscatter: froxels.transmittance }),
    () => gpu.froxels({ ...froxels, scale: 0 }),
    () => gpu.apply(color, depth),
    () => gpu.dispose() ?? gpu.apply(color, depth),
  ].map(messageOf);
}
