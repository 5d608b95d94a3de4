import { type Data3DTexture, Object3D } from 'three';
import type { VolumesKeys } from '../keys.js';

/** Fog with a shape. It fills the cube of side 1 round its origin, and moves, turns and scales as a mesh does. */
export class BrumeVolume extends Object3D {
  readonly isBrumeVolume = true;
  override readonly type = 'BrumeVolume';
  /** Its red channel multiplies the density. */
  grid: Data3DTexture | null = null;

  /** Those of one of a scene file's `volumes`. Assign a new object to change them, or call `set`. */
  keys: Readonly<VolumesKeys>;

  constructor(keys: VolumesKeys = {}) {
    super();
    this.keys = { ...keys };
  }

  /** Replaces the keys that are given, and keeps the others. */
  set(keys: VolumesKeys): this {
    this.keys = { ...this.keys, ...keys };
    return this;
  }

  override copy(source: this, recursive?: boolean): this {
    this.keys = source.keys;
    this.grid = source.grid;
    return super.copy(source, recursive);
  }
}
