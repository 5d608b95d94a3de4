// The meshes that keep daylight from the air, as a scene of their own, and how they have changed.
import { Box3, type Camera, type Mesh, Object3D, Scene, Vector3 } from 'three';
import { StandIn } from './stand_in.js';

/** These are in units of R. A mesh under the least size hides too little of the sky to be worth drawing. */
const LEAST_SIZE = 0.05;
const RANGE = 8;
/** The region moves in such steps, so that it mostly stays as the camera travels. */
const STEP = 0.5;
/** A ground may rise this far above a height of 0. */
const GROUND = 0.01;

const [eye, middle, size, moved] = [new Vector3(), new Vector3(), new Vector3(), new Box3()];

function topOf(box: Box3): number {
  const up = Object3D.DEFAULT_UP;
  return box.getCenter(middle).dot(up) + Math.abs(box.getSize(size).dot(up)) / 2;
}

function snap(box: Box3, step: number): Box3 {
  box.min.divideScalar(step).floor().multiplyScalar(step);
  box.max.divideScalar(step).ceil().multiplyScalar(step);
  return box;
}

export class Blockers {
  readonly scene = Object.assign(new Scene(), { matrixWorldAutoUpdate: false });
  /** Round them all, and round their part that is in range. */
  readonly bounds = new Box3();
  readonly region = new Box3();
  /** Since the frame before. A change is great if an old map would put daylight where it plainly is not. */
  hasChanged = false;
  isChangeGreat = false;
  hasBatch = false;
  readonly #known = new WeakMap<Mesh, StandIn>();
  #drawn: StandIn[] = [];
  readonly #found: StandIn[] = [];
  #count = 0;
  readonly #range = new Box3();
  #reach = 1;

  start(camera: Camera, reach: number): void {
    eye.setFromMatrixPosition(camera.matrixWorld);
    snap(this.#range.set(eye, eye).expandByScalar(RANGE * reach), STEP * reach);
    this.bounds.makeEmpty();
    moved.makeEmpty();
    this.hasChanged = this.isChangeGreat = this.hasBatch = false;
    this.#count = 0;
    this.#reach = reach;
  }

  /** Takes the solid meshes that cast shadows. A skinned one is a figure, and never a wall. */
  add(mesh: Mesh): void {
    if (!mesh.castShadow || 'isSkinnedMesh' in mesh) return;
    if (!this.#known.has(mesh)) this.#known.set(mesh, new StandIn(mesh));
    const standIn = this.#known.get(mesh) as StandIn;
    const hasChanged = standIn.update();
    if (!this.#blocks(standIn)) return;
    this.#found[this.#count++] = standIn;
    this.bounds.union(standIn.box);
    this.hasBatch ||= standIn.isBatch;
    if (!hasChanged) return;
    moved.union(standIn.box);
    this.hasChanged = true;
    this.isChangeGreat ||= standIn.size > this.#reach;
  }

  /** The ground is left out. It would coarsen the maps, and hides only the air below itself. */
  #blocks({ isSolid, size, box }: StandIn): boolean {
    return (
      isSolid &&
      size >= LEAST_SIZE * this.#reach &&
      this.#range.intersectsBox(box) &&
      topOf(box) > Math.min(eye.dot(Object3D.DEFAULT_UP), GROUND * this.#reach)
    );
  }

  finish(): void {
    snap(this.region.copy(this.bounds), STEP * this.#reach).intersect(this.#range);
    this.isChangeGreat ||= moved.containsPoint(eye);
    const found = this.#found;
    found.length = this.#count;
    let isSame = found.length === this.#drawn.length;
    for (let i = 0; i < found.length; i++) isSame &&= found[i] === this.#drawn[i];
    if (!isSame) this.#replace([...found]);
  }

  #replace(standIns: StandIn[]): void {
    const kept = new Set(standIns);
    for (const old of this.#drawn) if (!kept.has(old)) old.dispose();
    this.#drawn = standIns;
    this.scene.children = standIns.map(({ mesh }) => mesh);
    this.hasChanged = this.isChangeGreat = true;
  }

  dispose(): void {
    this.#found.length = 0;
    this.#replace([]);
  }
}
