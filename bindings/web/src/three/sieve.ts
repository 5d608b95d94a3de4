// Lets one render of WebGLRenderer draw only the opaque surfaces of a view, or only the transparent.
// Shadow maps and mirrors have other cameras, and so still get everything.
import type { Camera, WebGLRenderer } from 'three';
import { giveAir, uniforms } from './materials.js';
import { isTransparent, type Transparents } from './transparents.js';

type Draw = WebGLRenderer['renderBufferDirect'];

export class Sieve {
  #renderer: WebGLRenderer | undefined;
  #draw: Draw | undefined;
  #camera: Camera | undefined;
  #keeps: 'opaque' | 'transparent' | 'transparent in air' = 'opaque';

  constructor(readonly transparents: Transparents) {}

  readonly #sift: Draw = (camera, scene, geometry, material, object, group) => {
    const isOurs = camera === this.#camera;
    if (isOurs && isTransparent(material) === (this.#keeps === 'opaque')) {
      if (this.#keeps === 'opaque') this.transparents.add(object, camera);
      return;
    }
    uniforms.brumeIsOn.value = isOurs && this.#keeps === 'transparent in air';
    if (uniforms.brumeIsOn.value) giveAir(material);
    this.#draw?.call(this.#renderer, camera, scene, geometry, material, object, group);
  };

  open(
    renderer: WebGLRenderer,
    camera: Camera,
    keeps: 'opaque' | 'transparent' | 'transparent in air',
  ): void {
    this.close();
    if (keeps === 'opaque') this.transparents.clear();
    this.#renderer = renderer;
    this.#draw = renderer.renderBufferDirect;
    this.#camera = camera;
    this.#keeps = keeps;
    renderer.renderBufferDirect = this.#sift;
  }

  close(): void {
    if (this.#renderer && this.#draw) this.#renderer.renderBufferDirect = this.#draw;
    this.#draw = undefined;
    uniforms.brumeIsOn.value = false;
  }
}
