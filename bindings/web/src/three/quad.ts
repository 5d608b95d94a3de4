// Draws a texture over WebGLRenderer's target. On the canvas it gets the renderer's tone mapping.
import {
  Mesh,
  NoBlending,
  OrthographicCamera,
  PlaneGeometry,
  ShaderMaterial,
  type Texture,
  Vector2,
  type WebGLRenderer,
} from 'three';
import { FXAAShader } from 'three/addons/shaders/FXAAShader.js';

/** Each read of the picture is tone mapped and encoded, since FXAA works on what is shown. */
const SHOWN = `
#include <common>
#include <dithering_pars_fragment>
vec4 shown(sampler2D picture, vec2 place) {
  vec4 color = textureLod(picture, place, 0.0);
  color.a = clamp(color.a, 1e-6, 1.0);
  color.rgb /= color.a;
#ifdef TONE_MAPPING
  color.rgb = toneMapping(color.rgb);
#endif
  return vec4(linearToOutputTexel(color).rgb * color.a, color.a);
}
#define textureLod(picture, place, level) shown(picture, place)
#define main unDithered
`;
const COPY = `
uniform sampler2D tDiffuse;
varying vec2 vUv;
void main() { gl_FragColor = textureLod(tDiffuse, vUv, 0.0); }`;
const DITHERED = `
#undef main
void main() {
  unDithered();
#include <dithering_fragment>
}`;

const camera = new OrthographicCamera();

export class Quad {
  readonly #uniforms = { tDiffuse: { value: null as Texture | null }, resolution: { value: new Vector2() } };
  readonly #mesh: Mesh<PlaneGeometry, ShaderMaterial>;

  /** Smooth fog needs dithering in 8 bits. FXAA stands in for multisampling, whose edges would have one depth. */
  constructor(finish: 'none' | 'dither' | 'fxaa') {
    const material = new ShaderMaterial({
      uniforms: this.#uniforms,
      vertexShader: 'varying vec2 vUv;\nvoid main() { vUv = uv; gl_Position = vec4(position.xy, 0.5, 1.0); }',
      fragmentShader: SHOWN + (finish === 'fxaa' ? FXAAShader.fragmentShader : COPY) + DITHERED,
      dithering: finish !== 'none',
      blending: NoBlending,
      depthTest: false,
      depthWrite: false,
    });
    this.#mesh = new Mesh(new PlaneGeometry(2, 2), material);
    this.#mesh.frustumCulled = false;
  }

  draw(renderer: WebGLRenderer, texture: Texture): void {
    this.#uniforms.tDiffuse.value = texture;
    this.#uniforms.resolution.value.set(1 / texture.width, 1 / texture.height);
    renderer.render(this.#mesh, camera);
  }

  dispose(): void {
    this.#mesh.geometry.dispose();
    this.#mesh.material.dispose();
  }
}
