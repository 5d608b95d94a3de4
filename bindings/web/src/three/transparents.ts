// Transparent surfaces are drawn after the air, and look up their own in a grid of froxels.
import {
  AdditiveBlending,
  type Camera,
  HalfFloatType,
  type Material,
  type Mesh,
  type MeshPhysicalMaterial,
  MultiplyBlending,
  type Object3D,
  type PerspectiveCamera,
  Sphere,
  SubtractiveBlending,
  type Texture,
  Vector2,
  Vector3,
  WebGLRenderTarget,
} from 'three';
import type { Froxels } from '../gpu.js';
import type { Host } from './host.js';

/** As in brume/gpu.h. */
export const [COLUMNS, ROWS, SLICES] = [8, 4, 32];

/** As for the beam table: froxels are 16 pixels apart at 1080p, and at least 3 in any picture. */
const [FROXELS, MIN_CELL, MAX_SIDE] = [120 * 68, 3, 255];

/** A material that refracts is drawn with the opaque ones, as it shows them itself. */
export const isTransparent = (material: Material): boolean =>
  material.transparent && !((material as MeshPhysicalMaterial).transmission > 0);

/** What stands behind a surface's colour, which fades by T: the air's light, nothing, or white. */
export function fadeOf({ blending }: Material): 'air' | 'black' | 'white' {
  if (blending === MultiplyBlending) return 'white';
  return blending === AdditiveBlending || blending === SubtractiveBlending ? 'black' : 'air';
}

const sphere = new Sphere();

export class Transparents {
  /** How many draws have been put off in this frame. */
  count = 0;
  /** Its textures are T and L. */
  readonly target = new WebGLRenderTarget(1, 1, { count: 2, type: HalfFloatType, depthBuffer: false });
  /** The froxels across and down. */
  readonly tile = new Vector2();
  /** At a view z, the slice is `z * log(1 + (view z - x) / y)`. */
  readonly spacing = new Vector3();
  #nearest = 0;
  #farthest = 0;
  readonly #froxels: Froxels = { transmittance: {}, inscatter: {}, nearest: 0, scale: 1, growth: 1 };

  clear(): void {
    this.count = 0;
    this.#nearest = Number.POSITIVE_INFINITY;
    this.#farthest = 0;
  }

  /** The froxels will span just the depths of the objects. One that is never culled may be anywhere. */
  add(object: Object3D, camera: Camera): void {
    const { geometry, boundingSphere } = object as Mesh & { boundingSphere?: Sphere };
    const bounds = object.frustumCulled && (boundingSphere ?? geometry.boundingSphere);
    if (bounds) sphere.copy(bounds).applyMatrix4(object.matrixWorld).applyMatrix4(camera.matrixWorldInverse);
    else sphere.makeEmpty().radius = Number.POSITIVE_INFINITY;
    this.#nearest = Math.min(this.#nearest, -sphere.center.z - sphere.radius);
    this.#farthest = Math.max(this.#farthest, -sphere.center.z + sphere.radius);
    this.count++;
  }

  setSize(width: number, height: number): void {
    const cell = Math.max(
      Math.sqrt((width * height) / FROXELS),
      MIN_CELL,
      Math.max(width, height) / MAX_SIDE,
    );
    this.tile.set(Math.max(Math.round(width / cell), 1) + 1, Math.max(Math.round(height / cell), 1) + 1);
    this.target.setSize(COLUMNS * this.tile.x, ROWS * this.tile.y);
  }

  /** Slices are evenly spaced within a quarter of the reach, and grow with distance beyond it. */
  draw(host: Host, camera: Camera, reach: number): void {
    const froxels = this.#froxels;
    const farthest = Math.min(this.#farthest, 0.999 * (camera as PerspectiveCamera).far, 1000 * reach);
    froxels.nearest = Math.min(Math.max(this.#nearest || 0, 0), farthest);
    froxels.scale = Math.max(froxels.nearest, reach / 4);
    froxels.growth = Math.max(Math.log1p((farthest - froxels.nearest) / froxels.scale) || 0, 1e-4);
    this.spacing.set(froxels.nearest, froxels.scale, (SLICES - 1) / froxels.growth);
    for (let i = 0; i < 2; i++) {
      const image = i ? froxels.inscatter : froxels.transmittance;
      image.texture = host.nativeOf(this.target.textures[i] as Texture);
      image.width = this.target.width;
      image.height = this.target.height;
    }
    host.gpu.froxels(froxels);
  }
}
