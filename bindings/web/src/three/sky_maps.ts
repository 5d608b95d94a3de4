// Depth maps from the sky, which keep daylight out of rooms. brume/multiple.h says where they look from.
import {
  Box3,
  MathUtils,
  Matrix4,
  Object3D,
  OrthographicCamera,
  Quaternion,
  RedFormat,
  type Scene,
  Vector3,
  WebGLRenderTarget,
} from 'three';
import type { Light, ShadowMap } from '../frame.js';
import { Blockers } from './blockers.js';
import type { Host } from './host.js';
import { setProjection } from './shadows.js';
import { Clears, depthTextureFor } from './targets.js';

/** In degrees: up, where null is the sun's own height, and round from the sun. */
const BEARINGS = [
  [90, 0],
  [null, 0],
  [30, 120],
  [30, 240],
  [4, 45],
  [4, 135],
  [4, 225],
  [4, 315],
] as const;
const SIDE = 512;
const NONE: readonly ShadowMap[] = [];

const Y = new Vector3(0, 1, 0);
const [sun, toward, seen, upright] = [new Vector3(), new Vector3(), new Box3(), new Quaternion()];

/** Points `sun` at the brightest one that is up, or else 30 degrees up along x, in axes whose y is up. */
function findSun(lights: readonly Light[]): Vector3 {
  upright.setFromUnitVectors(Object3D.DEFAULT_UP, Y);
  sun.set(Math.sqrt(0.75), 0.5, 0);
  for (let i = 0, most = 0; i < lights.length; i++) {
    const { type, direction, intensity = 0 } = lights[i] as Light;
    if (type !== 'sun' || intensity <= most) continue;
    toward.fromArray(direction as number[]).negate();
    if (toward.applyQuaternion(upright).y <= 0) continue;
    sun.copy(toward).normalize();
    most = intensity;
  }
  return sun;
}

class SkyView {
  readonly #camera = new OrthographicCamera();
  readonly #depth = depthTextureFor(false, true);
  readonly #matrix = new Matrix4();
  readonly target = new WebGLRenderTarget(SIDE, SIDE, { format: RedFormat, depthTexture: this.#depth });
  readonly map: ShadowMap = {
    width: SIDE,
    height: SIDE,
    matrix: this.#matrix.elements,
    clipRange: 'zero-to-one',
  };

  constructor(readonly bearing: (typeof BEARINGS)[number]) {
    this.#camera.layers.enableAll();
  }

  /** A restored context, or another renderer, has other textures. */
  isDrawnBy(host: Host): boolean {
    return this.map.texture !== undefined && this.map.texture === host.nativeOf(this.#depth);
  }

  draw(host: Host, scene: Scene): void {
    const camera = this.#camera;
    host.renderer.setRenderTarget(this.target);
    host.renderer.render(scene, camera);
    this.map.texture = host.nativeOf(this.#depth);
    setProjection(this.map, camera);
    this.#matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  }

  /** Across their region, from beyond them all. */
  aim({ region, bounds }: Blockers): void {
    const { bearing } = this;
    const camera = this.#camera;
    const elevation = bearing[0] === null ? Math.asin(sun.y) : MathUtils.degToRad(bearing[0]);
    camera.rotation.set(-elevation, Math.atan2(sun.x, sun.z) + MathUtils.degToRad(bearing[1]), 0, 'YXZ');
    camera.quaternion.premultiply(upright.setFromUnitVectors(Y, Object3D.DEFAULT_UP));
    region.getCenter(camera.position);
    camera.updateMatrixWorld();
    const { min, max } = seen.copy(region).applyMatrix4(camera.matrixWorldInverse);
    camera.left = min.x;
    camera.right = max.x;
    camera.bottom = min.y;
    camera.top = max.y;
    const margin = 0.01 * min.distanceTo(max);
    camera.far = margin - min.z;
    camera.near = -margin - seen.copy(bounds).applyMatrix4(camera.matrixWorldInverse).max.z;
    camera.updateProjectionMatrix();
  }
}

export class SkyMaps {
  readonly blockers = new Blockers();
  readonly #views = BEARINGS.map((bearing) => new SkyView(bearing));
  readonly #list = this.#views.map((view) => view.map);
  readonly #clears = new Clears();
  readonly #region = new Box3();
  readonly #sun = new Vector3();
  /** Frames since anything changed, and how many maps have yet to show that. */
  #restingCount: number = BEARINGS.length;
  #staleCount = 0;
  #next = 0;

  /** Draws those that are out of date. While small things keep moving, that is one a frame, in turn. */
  update(host: Host, lights: readonly Light[]): readonly ShadowMap[] {
    const { blockers } = this;
    if (blockers.bounds.isEmpty()) return NONE;
    const all = this.#views.length;
    const hasChanged = !findSun(lights).equals(this.#sun) || blockers.hasChanged;
    const isUrgent =
      blockers.isChangeGreat ||
      (hasChanged && this.#restingCount === all) ||
      !blockers.region.equals(this.#region) ||
      !this.#views[0]?.isDrawnBy(host);
    if (isUrgent || hasChanged || blockers.hasBatch) this.#staleCount = all;
    this.#restingCount = hasChanged && !blockers.isChangeGreat ? 0 : Math.min(this.#restingCount + 1, all);
    this.#sun.copy(sun);
    this.#region.copy(blockers.region);
    if (this.#staleCount > 0) this.#draw(host, isUrgent ? all : 1);
    return this.#list;
  }

  #draw(host: Host, count: number): void {
    this.#clears.keep(host.renderer);
    this.#clears.set(host.renderer, true);
    for (let i = 0; i < count; i++) {
      const view = this.#views[this.#next] as SkyView;
      view.aim(this.blockers);
      view.draw(host, this.blockers.scene);
      this.#next = (this.#next + 1) % this.#views.length;
    }
    this.#staleCount -= count;
    this.#clears.restore(host.renderer);
  }

  dispose(): void {
    this.blockers.dispose();
    for (const view of this.#views) view.target.dispose();
  }
}
