import type { Camera, Scene } from 'three';
import type { Options } from '../keys.js';
import type { BrumeNodePass as NodePass } from './node_pass.js';

export { BrumeError } from '../error.js';
export type * from '../keys.js';
export { BrumePass } from './pass.js';
export { BrumeVolume } from './volume.js';

export type BrumeNodePass = NodePass;

/** The pass for WebGPURenderer. Its code, and `three/webgpu`, are loaded by `create`. */
export const BrumeNodePass = {
  async create(scene: Scene, camera: Camera, options: Options = {}): Promise<NodePass> {
    return (await import('./node_pass.js')).BrumeNodePass.create(scene, camera, options);
  },
};
