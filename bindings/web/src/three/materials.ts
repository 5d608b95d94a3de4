// Gives WebGLRenderer's transparent materials the air at their own depth, from the froxels.
import {
  type Camera,
  type Material,
  type OrthographicCamera,
  type ShaderMaterial,
  type Texture,
  Vector2,
  Vector3,
} from 'three';
import { COLUMNS, fadeOf, ROWS, SLICES, type Transparents } from './transparents.js';

/** One set serves every pass, as a material may be in several. */
export const uniforms = {
  brumeIsOn: { value: false },
  brumeKept: { value: null as Texture | null },
  brumeAdded: { value: null as Texture | null },
  brumeSize: { value: new Vector2() },
  brumeTile: { value: new Vector2() },
  brumeSpacing: { value: new Vector3() },
  /** An orthographic camera's view z at a depth of 0 and of 1. Otherwise both are 0. */
  brumePlanes: { value: new Vector2() },
};

export function setUniforms(transparents: Transparents, camera: Camera, width: number, height: number): void {
  uniforms.brumeKept.value = transparents.target.textures[0] as Texture;
  uniforms.brumeAdded.value = transparents.target.textures[1] as Texture;
  uniforms.brumeSize.value.set(width, height);
  uniforms.brumeTile.value.copy(transparents.tile);
  uniforms.brumeSpacing.value.copy(transparents.spacing);
  const { isOrthographicCamera, near, far, reversedDepth } = camera as OrthographicCamera;
  if (isOrthographicCamera)
    uniforms.brumePlanes.value.set(reversedDepth ? far : near, reversedDepth ? near : far);
  else uniforms.brumePlanes.value.set(0, 0);
}

const LOOKUP = `
uniform bool brumeIsOn;
uniform highp sampler2D brumeKept, brumeAdded;
uniform highp vec2 brumeSize, brumeTile, brumePlanes;
uniform highp vec3 brumeSpacing;

highp vec3 brumeSlice(highp sampler2D froxels, highp float slice) {
  highp vec2 across = vec2(gl_FragCoord.x, brumeSize.y - gl_FragCoord.y) / brumeSize;
  highp vec2 corner = brumeTile * vec2(mod(slice, ${COLUMNS}.0), floor(slice / ${COLUMNS}.0));
  highp vec2 place = (corner + 0.5 + across * (brumeTile - 1.0)) / (brumeTile * vec2(${COLUMNS}, ${ROWS}));
#if __VERSION__ < 300
  return texture2D(froxels, place).rgb;
#else
  return textureLod(froxels, place, 0.0).rgb;
#endif
}

highp vec3 brumeFroxel(highp sampler2D froxels) {
  highp float z = brumePlanes.x == brumePlanes.y ? 1.0 / gl_FragCoord.w : mix(brumePlanes.x, brumePlanes.y, gl_FragCoord.z);
  highp float slice = min(brumeSpacing.z * log(1.0 + max(z - brumeSpacing.x, 0.0) / brumeSpacing.y), ${SLICES - 1}.0);
  highp float nearer = min(floor(slice), ${SLICES - 2}.0);
  return mix(brumeSlice(froxels, nearer), brumeSlice(froxels, nearer + 1.0), slice - nearer);
}
`;

/** Runs the material's own main, and then changes what that wrote. So it fits any shader. */
function withAir(shader: string, material: Material): string {
  const isOwn = (material as ShaderMaterial).glslVersion === '300 es';
  const color =
    (isOwn && /(?:^|[;)])\s*out\s+(?:\w+p\s+)?vec4\s+(\w+)\s*;/m.exec(shader)?.[1]) || 'gl_FragColor';
  const behind = { air: 'brumeFroxel(brumeAdded)', black: 'vec3(0.0)', white: '(1.0 - kept)' }[
    fadeOf(material)
  ];
  return `${shader.replace(/\bvoid\s+main\s*\(/g, 'void brumeSurface(')}
${LOOKUP}
void main() {
  brumeSurface();
  if (!brumeIsOn) return;
  highp vec3 kept = brumeFroxel(brumeKept);
  ${color}.rgb = ${color}.rgb * kept + ${behind}${material.premultipliedAlpha ? ` * ${color}.a` : ''};
}`;
}

const hooks = new WeakSet<object>();

/** three.js's own materials refuse fog in this way. A ShaderMaterial says so by default, and is not asked. */
export const takesAir = (material: Material): boolean =>
  (material as ShaderMaterial).isShaderMaterial
    ? material.userData.brume !== false
    : (material as ShaderMaterial).fog !== false;

/** The material's own hooks still run. Outside a pass of Brume's it draws as before. */
export function giveAir(material: Material): void {
  if (!hooks.has(material.onBeforeCompile)) addHooks(material);
}

function addHooks(material: Material): void {
  const { onBeforeCompile, customProgramCacheKey } = material;
  const hook: Material['onBeforeCompile'] = (shader, renderer) => {
    if (!isChained) onBeforeCompile.call(material, shader, renderer);
    if (shader.fragmentShader.includes('brumeSurface')) return;
    Object.assign(shader.uniforms, uniforms);
    shader.fragmentShader = withAir(shader.fragmentShader, material);
  };
  material.onBeforeCompile = hook;
  // Some, such as troika's text, keep their own hook, and call the one that is assigned after it.
  const isChained = material.onBeforeCompile !== hook;
  material.customProgramCacheKey = () =>
    `${customProgramCacheKey.call(material)}${onBeforeCompile}${fadeOf(material)}`;
  hooks.add(material.onBeforeCompile);
  material.needsUpdate = true;
}
