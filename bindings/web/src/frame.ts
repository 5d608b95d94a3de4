// What changes from frame to frame. Keep these objects and change them, and a frame allocates nothing.

export type Numbers = ArrayLike<number>;

/** A texture, or else pixels in memory. */
export interface Picture {
  texture?: WebGLTexture | GPUTexture | undefined;
  /** The frame's, unless given. */
  width?: number | undefined;
  height?: number | undefined;
  /** The face of a WebGL cube map, or the layer of a WebGPU texture. */
  layer?: number | undefined;
  /** Where the first row is. Unless given, at the bottom in a WebGL texture, and otherwise the top. */
  rows?: 'top-down' | 'bottom-up' | undefined;
}

export interface Image extends Picture {
  /** RGBA, as in an `ImageData`. */
  data?: Float32Array | Uint8Array | Uint8ClampedArray | undefined;
  /** Unless given, 8 bits are sRGB and floats are linear. A cookie's texture is read as it is sampled. */
  encoding?: 'linear' | 'srgb' | undefined;
  /** Whether the air's light is multiplied by the pixel's alpha. */
  premultiplied?: boolean | undefined;
  /** On a GPU, whether the air adds its own opacity to alpha, as a transparent canvas needs. */
  airCovers?: boolean | undefined;
}

export interface Depth extends Picture {
  data?: Float32Array | undefined;
  /** What a value means. Unless given, `device` in a texture and `z` in memory. */
  kind?: 'z' | 'range' | 'device' | 'reversed' | 'logarithmic' | undefined;
}

/** The range of a matrix's clip z: WebGL's, or WebGPU's and that of reversed depth. */
export type ClipRange = 'minus-one-to-one' | 'zero-to-one';

export interface ShadowMap extends Depth {
  width: number;
  height: number;
  /** From the world to clip space, by columns. */
  matrix: Numbers;
  clipRange: ClipRange;
  /** Its x, y, width and height in an atlas, where y counts from the first row. */
  rectangle?: Numbers | undefined;
  /** Moves each texel away from the light, in its own unit. */
  bias?: number | undefined;
}

/** The numbers are the keys of the same names in the options' `lights`. The colour is linear. */
export interface Light {
  type: 'sun' | 'spot' | 'point';
  position?: Numbers | undefined;
  direction?: Numbers | undefined;
  color?: Numbers | undefined;
  brightness?: number | undefined;
  intensity?: number | undefined;
  glow?: number | undefined;
  cone?: number | undefined;
  penumbra?: number | undefined;
  radius?: number | undefined;
  range?: number | undefined;
  roll?: number | undefined;
  /** A sun's cascades, finest first, a spot's one map, or a point's six. */
  shadowMaps?: readonly ShadowMap[] | undefined;
  cookie?: Image | undefined;
}

/** Voxels that multiply a volume's density: a 3D texture, or floats with x fastest. */
export interface Grid {
  texture?: WebGLTexture | GPUTexture | undefined;
  data?: Float32Array | undefined;
  width: number;
  height: number;
  depth: number;
}

/** What a frame adds to one of the options' `volumes`. */
export interface Placement {
  /** Moves it, after its own position, size and rotation. */
  matrix?: Numbers | undefined;
  grid?: Grid | undefined;
}

export interface Camera {
  /** From the world to the view, and from there to clip space, by columns. */
  view: Numbers;
  projection: Numbers;
  clipRange: ClipRange;
}

export interface Frame {
  /** Of the picture, in pixels. */
  width: number;
  height: number;
  /** Unless given, that of the options. */
  camera?: Camera | undefined;
  /** R, the distance that presets scale by, unless the options' camera gives it. */
  targetDistance?: number | undefined;
  /** As the keys of `beams`, unless the options give those. */
  quality?: 'performance' | 'default' | 'detail' | undefined;
  resolution?: number | undefined;
  /** In seconds. It moves noise. */
  time?: number | undefined;
  /** These come after the lights of the options. */
  lights?: readonly Light[] | undefined;
  /** One for each of the options' volumes, in their order. */
  volumes?: readonly (Placement | undefined)[] | undefined;
  /** The radiance from above that lights the air, unless the options give `multiple.sky` or `ambient`. */
  sky?: Numbers | undefined;
  /** Orthographic depth maps from the sky, which keep daylight out of rooms. */
  skyMaps?: readonly ShadowMap[] | undefined;
  /** From 0 to 1. Indoors, air that only the map from above sees is under a skylight, and gets no daylight. */
  indoors?: number | undefined;
  /** The linear colour where there is no surface, unless the options give it. */
  background?: Numbers | undefined;
}
