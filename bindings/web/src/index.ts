export { Brume, type ShaderSetup, shaderLibrary } from './brume.js';
export { BrumeError } from './error.js';
export type * from './frame.js';
export type { Froxels, Gpu } from './gpu.js';
export type * from './keys.js';
