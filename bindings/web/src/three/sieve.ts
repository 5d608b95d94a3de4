// Lets one render of WebGLRenderer draw only the opaque surfaces of a view, or only the transparent.
// Shadow maps and mirrors have other cameras, and so still get everything.
import { type Camera, type Material, type Mesh, Object3D, type WebGLRenderer } from 'three';
import { giveAir, takesAir, uniforms } from './materials.js';
import { isTransparent, type Transparents } from './transparents.js';

type Draw = WebGLRenderer['renderBufferDirect'];
type Kept = 'opaque' | 'transparent' | 'transparent in air';

const NO_CALLBACK = Object3D.prototype.onBeforeRender;

export class Sieve {
  #renderer: WebGLRenderer | undefined;
  #draw: Draw | undefined;
  #camera: Camera | undefined;
  #keeps: Kept = 'opaque';
  /** Opaque objects with an onBeforeRender, such as mirrors, which the second render must not call again. */
  readonly #callers: (Object3D | undefined)[] = [];
  readonly #callbacks: Object3D['onBeforeRender'][] = [];
  #callerCount = 0;

  constructor(readonly transparents: Transparents) {}

  readonly #sift: Draw = (camera, scene, geometry, material, object, group) => {
    // With no scene it is an object's own draw, as when a lens flare tests its depth.
    const isOurs = camera === this.#camera && scene !== null;
    if (isOurs && this.#keeps === 'opaque') this.#note(object, material, camera);
    if (isOurs && isTransparent(material) === (this.#keeps === 'opaque')) return;
    uniforms.brumeIsOn.value = isOurs && this.#keeps === 'transparent in air' && takesAir(material);
    if (uniforms.brumeIsOn.value) giveAir(material);
    this.#draw?.call(this.#renderer, camera, scene, geometry, material, object, group);
  };

  #note(object: Object3D, material: Material, camera: Camera): void {
    if (isTransparent(material)) {
      this.transparents.add(object, camera);
    } else if (object.onBeforeRender !== NO_CALLBACK && (object as Mesh).material === material) {
      this.#callbacks[this.#callerCount] = object.onBeforeRender;
      this.#callers[this.#callerCount++] = object;
    }
  }

  #muteCallers(isMuted: boolean): void {
    for (let i = 0; i < this.#callerCount; i++)
      (this.#callers[i] as Object3D).onBeforeRender = (!isMuted && this.#callbacks[i]) || NO_CALLBACK;
  }

  open(renderer: WebGLRenderer, camera: Camera, keeps: Kept): void {
    this.close();
    if (keeps === 'opaque') {
      this.transparents.clear();
      this.#callers.fill(undefined);
      this.#callerCount = 0;
    }
    this.#muteCallers(true);
    this.#renderer = renderer;
    this.#draw = renderer.renderBufferDirect;
    this.#camera = camera;
    this.#keeps = keeps;
    renderer.renderBufferDirect = this.#sift;
  }

  close(): void {
    if (!this.#renderer || !this.#draw) return;
    this.#renderer.renderBufferDirect = this.#draw;
    if (this.#keeps !== 'opaque') this.#muteCallers(false);
    this.#draw = undefined;
    uniforms.brumeIsOn.value = false;
  }
}
