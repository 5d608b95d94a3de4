// The meshes that keep daylight from the air, as a scene of their own, and whether they have changed.
import {
  BackSide,
  Box3,
  type BufferAttribute,
  DoubleSide,
  type InstancedMesh,
  type Material,
  Matrix4,
  type Mesh,
  MeshBasicMaterial,
  type MeshPhysicalMaterial,
  Object3D,
  Scene,
} from 'three';
import { worldBoxOf } from './reach.js';

/** A mesh whose diagonal is under this share of R hides too little of the sky to be worth drawing. */
const LEAST_SIZE = 0.1;

/** An unlit mesh that is seen from within is the sky itself. */
const isSolid = (material: Material): boolean =>
  material.visible &&
  !material.transparent &&
  !(material as MeshPhysicalMaterial).transmission &&
  !(material as MeshBasicMaterial).wireframe &&
  material.alphaTest === 0 &&
  (material.side !== BackSide || 'emissive' in material);

class Blocker {
  readonly box = new Box3();
  /** It shares the mesh's geometry, place and instances, but not its material, children or callbacks. */
  readonly standIn: Mesh;
  readonly #matrix = new Matrix4();
  #version = -1;
  #count = -1;

  constructor(
    readonly mesh: Mesh,
    material: Material,
  ) {
    // A batch fills its list of draws in its class's callback.
    const { onBeforeRender, onAfterRender } =
      'isBatchedMesh' in mesh ? Object.getPrototypeOf(mesh) : Object3D.prototype;
    this.standIn = Object.create(
      mesh,
      Object.getOwnPropertyDescriptors({ material, children: [], onBeforeRender, onAfterRender }),
    );
  }

  /** Whether it has moved, or changed its shape. */
  update(): boolean {
    const { geometry, matrixWorld, instanceMatrix, count } = this.mesh as InstancedMesh;
    const positions = geometry.attributes.position as BufferAttribute | undefined;
    const version = geometry.id + (positions?.version ?? 0) + (instanceMatrix?.version ?? 0);
    if (version === this.#version && count === this.#count && matrixWorld.equals(this.#matrix)) return false;
    if (instanceMatrix && count !== this.#count) (this.mesh as InstancedMesh).computeBoundingBox();
    this.#version = version;
    this.#count = count;
    this.#matrix.copy(matrixWorld);
    worldBoxOf(this.mesh, this.box);
    return true;
  }
}

export class Blockers {
  readonly scene = Object.assign(new Scene(), { matrixWorldAutoUpdate: false });
  readonly bounds = new Box3();
  /** Since the frame before: whether any has moved, and whether any has come or gone. */
  hasMoved = false;
  isNewSet = false;
  readonly #material = new MeshBasicMaterial({ side: DoubleSide, colorWrite: false, fog: false });
  readonly #known = new WeakMap<Mesh, Blocker>();
  #count = 0;

  start(): void {
    this.bounds.makeEmpty();
    this.hasMoved = this.isNewSet = false;
    this.#count = 0;
  }

  /** Takes the solid meshes that cast shadows. A skinned one is a figure, and never a wall. */
  add(mesh: Mesh, reach: number): void {
    const { material } = mesh;
    if (!mesh.castShadow || 'isSkinnedMesh' in mesh) return;
    if (!(Array.isArray(material) ? material.some(isSolid) : isSolid(material))) return;
    if (!this.#known.has(mesh)) this.#known.set(mesh, new Blocker(mesh, this.#material));
    const blocker = this.#known.get(mesh) as Blocker;
    const hasMoved = blocker.update();
    const size = blocker.box.min.distanceTo(blocker.box.max);
    if (!(size >= LEAST_SIZE * reach && size < Number.POSITIVE_INFINITY)) return;
    this.hasMoved ||= hasMoved;
    this.isNewSet ||= this.scene.children[this.#count] !== blocker.standIn;
    this.scene.children[this.#count++] = blocker.standIn;
    this.bounds.union(blocker.box);
  }

  finish(): void {
    this.isNewSet ||= this.scene.children.length !== this.#count;
    this.scene.children.length = this.#count;
  }

  dispose(): void {
    this.#material.dispose();
    this.scene.children.length = 0;
  }
}
