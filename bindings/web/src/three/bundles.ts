// WebGPURenderer replays a BundleGroup as it first drew it, which here is with its opaque surfaces
// alone. So this finds the transparent ones, and makes each bundle a plain group while they are drawn.
import type { Camera, Mesh, Object3D, Scene } from 'three';
import { isTransparent, type Transparents } from './transparents.js';

type Bundle = Object3D & { isBundleGroup?: boolean };

export class Bundles {
  readonly #groups: Bundle[] = [];
  #count = 0;
  #camera: Camera | undefined;

  constructor(readonly transparents: Transparents) {}

  readonly #visitMember = (object: Object3D): void => {
    const { material } = object as Partial<Mesh>;
    if (material && (Array.isArray(material) ? material.some(isTransparent) : isTransparent(material)))
      this.transparents.add(object, this.#camera as Camera);
  };

  readonly #visit = (object: Bundle): void => {
    if (!object.isBundleGroup) return;
    this.#groups[this.#count++] = object;
    object.traverseVisible(this.#visitMember);
  };

  find(scene: Scene, camera: Camera): void {
    this.#camera = camera;
    this.#count = 0;
    scene.traverseVisible(this.#visit);
    this.#groups.length = this.#count;
  }

  setBundled(isBundled: boolean): void {
    for (let i = 0; i < this.#count; i++) (this.#groups[i] as Bundle).isBundleGroup = isBundled;
  }
}
