// Generated from the parameter table: build the target `reference` to rewrite it.

/** A list of numbers, such as `[0, 1, 0]`. */
export type Vector = readonly number[];
/** `'#RRGGBB'` or `0xRRGGBB` in sRGB, or three linear numbers. */
export type Color = `#${string}` | number | Vector;

/** The point of view. */
export interface CameraKeys {
  /** Where the eye is. It takes 3 numbers from -1e+15 to 1e+15 (units); the default is 0,1.7,0. */
  position?: Vector | undefined;
  /** What the camera looks at. It takes 3 numbers from -1e+15 to 1e+15 (units); the default is 0,1.7,-1. */
  target?: Vector | undefined;
  /** Toward the top of the picture. It takes three finite numbers, not all 0; the default is 0,1,0. */
  up?: Vector | undefined;
  /** The axis of height. It takes three finite numbers, not all 0; the default is 0,1,0. */
  world_up?: Vector | undefined;
  /** R, the distance that presets scale by. It takes a number from 1e-12 to 1e+15 (units). */
  target_distance?: number | undefined;
  /** The near plane, which only decodes device depth. It takes a number from 0 to 1e+15 (units); the default is 0.1. */
  near?: number | undefined;
  /** The far plane, where the air ends. It takes a number above 0, or inf (units); the default is inf. */
  far?: number | undefined;
  /** The vertical field of view. It takes a number above 0 and below 180 (degrees); the default is 60. */
  fov?: number | undefined;
  /** The height of an orthographic picture. It takes a number from 1e-12 to 1e+15 (units). */
  ortho_height?: number | undefined;
  /** Blender's XYZ Euler angles; with all 0 the camera looks along -z. It takes 3 numbers from -1000000000 to 1000000000 (degrees). */
  rotation?: Vector | undefined;
  /** The horizontal field of view. It takes a number above 0 and below 180 (degrees). */
  hfov?: number | undefined;
  /** The focal length. It takes a number from 0.001 to 1000000 (mm). */
  lens?: number | undefined;
  /** The width of the picture behind the lens. It takes a number from 0.001 to 1000000 (mm); the default is 36. */
  sensor_width?: number | undefined;
  /** fx, fy, cx and cy, as in OpenCV: the first pixel's centre is (0, 0). It takes 4 numbers from -1000000000 to 1000000000 (pixels). */
  intrinsics?: Vector | undefined;
}

/** Fog of one colour, even or thinning with height. */
export interface FogKeys {
  /** A look to start from, which the other keys change. It takes haze, mist, thick, ground-mist or night. */
  preset?: 'haze' | 'mist' | 'thick' | 'ground-mist' | 'night' | undefined;
  /** What endless fog looks like. It takes "#RRGGBB" or 3 linear numbers from 0 to 1e+12; the default is "#B4BDC9". */
  color?: Color | undefined;
  /** Extinction at the base height. It takes 1 or 3 numbers from 0 to 1e+12 (per unit); the default is 0.08. */
  density?: number | Vector | undefined;
  /** The distance at which 5 % survives. It takes a number at least 1e-12, or inf (units). */
  visibility?: number | undefined;
  /** The share that is lost over the target distance. It takes a number from 0 to 0.99. */
  veil?: number | undefined;
  /** How fast the air thins with height. It takes a number from -1e+12 to 1e+12 (per unit); the default is 0. */
  height_falloff?: number | undefined;
  /** The height falloff times the target distance. It takes a number from -1000000 to 1000000. */
  pooling?: number | undefined;
  /** The height at which the density is as given. It takes a number from -1e+15 to 1e+15 (units); the default is 0. */
  base_height?: number | undefined;
  /** The height above which there is no fog; `overhead`, as in haze, mist and thick, is the target distance above the eye or the base, whichever is higher. It takes overhead, a number at least -1e+15, or inf (units); the default is inf. */
  top?: number | 'overhead' | undefined;
  /** The share of extinction that scatters into beams. It takes 1 or 3 numbers from 0 to 1; the default is 1. */
  albedo?: number | Vector | undefined;
  /** Wisps and patches, which keep the mean density. */
  noise?: FogNoiseKeys | boolean | number | undefined;
}

/** Wisps and patches, which keep the mean density. */
export interface FogNoiseKeys {
  /** How far the density strays from its mean; 1 opens clear gaps. It takes a number from 0 to 1; the default is 0.7. */
  amount?: number | undefined;
  /** The size of the largest wisps; unless given, it follows R or the volume's size. It takes 1 or 3 numbers from 1e-09 to 1e+12 (units). */
  scale?: number | Vector | undefined;
  /** How many sizes of wisp there are, each half the last. It takes a whole number from 1 to 6 (octaves); the default is 3. */
  detail?: number | undefined;
  /** How fast the wisps drift. It takes 3 numbers from -1000000000 to 1000000000 (units a second); the default is 0,0,0. */
  wind?: Vector | undefined;
  /** How fast they change shape. It takes a number from 0 to 1000 (per second); the default is 0.1. */
  churn?: number | undefined;
  /** Another number gives another pattern. It takes a whole number from -2147483648 to 2147483647; the default is 0. */
  seed?: number | undefined;
}

/** Sunlit haze, which turns distant things blue. */
export interface AerialKeys {
  /** Extinction of green light at the base height; 0.35 / R unless given. It takes a number from 0 to 1e+12 (per unit). */
  density?: number | undefined;
  /** From blue molecules at 0 to grey aerosols at 1. It takes a number from 0 to 1; the default is 0.3. */
  haziness?: number | undefined;
  /** How fast the air thins with height. It takes a number from -1e+12 to 1e+12 (per unit); the default is 0. */
  height_falloff?: number | undefined;
  /** The height at which the density is as given. It takes a number from -1e+15 to 1e+15 (units); the default is 0. */
  base_height?: number | undefined;
  /** Toward the sun; the first sun light's unless given. It takes three finite numbers, not all 0. */
  sun?: Vector | undefined;
}

/** Fog with a shape, which adds to the fog or the aerial perspective, or stands alone. */
export interface VolumesKeys {
  /** A cylinder stands along its own y. A layer is endless sideways, and uses only the heights of `position` and `size`. It takes box, sphere, cylinder or layer; the default is box. */
  shape?: 'box' | 'sphere' | 'cylinder' | 'layer' | undefined;
  /** Its centre. It takes 3 numbers from -1e+12 to 1e+12 (units); the default is 0,0,0. */
  position?: Vector | undefined;
  /** Its full extents, along its own axes. It takes 1 or 3 numbers from 1e-09 to 1e+12 (units); the default is 1. */
  size?: number | Vector | undefined;
  /** Turns it about the world's x, then y, then z. It takes 3 numbers from -1000000000 to 1000000000 (degrees); the default is 0,0,0. */
  rotation?: Vector | undefined;
  /** Extinction at its bottom; unless given, 1 over its smallest extent, or 1 for a grid. It takes 1 or 3 numbers from 0 to 1e+12 (per unit). */
  density?: number | Vector | undefined;
  /** The distance at which 5 % survives. It takes a number at least 1e-12, or inf (units). */
  visibility?: number | undefined;
  /** How fast the air thins with height. It takes a number from -1e+12 to 1e+12 (per unit); the default is 0. */
  height_falloff?: number | undefined;
  /** The outer share of its half-size over which it fades; 0 is a hard edge. Unless given, 0.3, or 0 for a grid. It takes a number from 0 to 1. */
  softness?: number | undefined;
  /** Whether it adds to the fog and the earlier volumes, or they give way inside it. It takes add or replace; the default is add. */
  operation?: 'add' | 'replace' | undefined;
  /** The light that it adds by itself; unless given, the fog's, or #B4BDC9 with no fog. It takes "#RRGGBB" or 3 linear numbers from 0 to 1e+12. */
  color?: Color | undefined;
  /** The share of its extinction that scatters into beams. It takes 1 or 3 numbers from 0 to 1; the default is 1. */
  albedo?: number | Vector | undefined;
  /** How strongly it scatters forward; unless given, as the beams do. It takes a number from -1 to 1. */
  anisotropy?: number | undefined;
  /** The diameter of its water droplets, which scatter in place of `anisotropy`; with neither, it scatters as the beams do. It takes a number from 0 to 40 (micrometres); the default is 0. */
  droplets?: number | undefined;
  /** Multiplies `size`, or a VDB's own transform, about `position`. It takes 1 or 3 numbers from 1e-09 to 1000000000; the default is 1. */
  scale?: number | Vector | undefined;
  /** Wisps and patches in one volume. */
  noise?: VolumesNoiseKeys | boolean | number | undefined;
}

/** Wisps and patches in one volume. */
export interface VolumesNoiseKeys {
  /** How far the density strays from its mean; 1 opens clear gaps. It takes a number from 0 to 1; the default is 0.7. */
  amount?: number | undefined;
  /** The size of the largest wisps; unless given, it follows R or the volume's size. It takes 1 or 3 numbers from 1e-09 to 1e+12 (units). */
  scale?: number | Vector | undefined;
  /** How many sizes of wisp there are, each half the last. It takes a whole number from 1 to 6 (octaves); the default is 3. */
  detail?: number | undefined;
  /** How fast the wisps drift. It takes 3 numbers from -1000000000 to 1000000000 (units a second); the default is 0,0,0. */
  wind?: Vector | undefined;
  /** How fast they change shape. It takes a number from 0 to 1000 (per second); the default is 0.1. */
  churn?: number | undefined;
  /** Another number gives another pattern. It takes a whole number from -2147483648 to 2147483647; the default is 0. */
  seed?: number | undefined;
}

/** Light from suns and lamps, scattered in the air. */
export interface BeamsKeys {
  /** Scales every beam; 1 is physically right. It takes a number from 0 to 1000000; the default is 1. */
  amount?: number | undefined;
  /** How strongly the air scatters forward, toward a viewer who faces the light. It takes a number from -1 to 1; the default is 0.5. */
  anisotropy?: number | undefined;
  /** The diameter of water droplets, which scatter in place of `anisotropy` and make a corona, a fogbow and a glory; fog has 5 to 20, and 0 is none. It takes a number from 0 to 40 (micrometres); the default is 0. */
  droplets?: number | undefined;
  /** The density that beams use when there is no fog, aerial perspective or volume. It takes a number from 0 to 1e+12 (per unit); the default is 0.05. */
  haze?: number | undefined;
  /** How much air sunlight crosses on its way in; unless given, its true path, or in endless fog the mean free path, 1 / density. It takes mean-free-path, a number at least 0, or inf (units). */
  sun_path?: number | 'mean-free-path' | undefined;
  /** Within 5 %, 2 % or 1 % of the exact beams. It takes performance, default or detail; the default is default. */
  quality?: 'performance' | 'default' | 'detail' | undefined;
  /** Selects a plain march of this many steps, in place of the fast method. It takes a whole number from 8 to 128. */
  steps?: number | undefined;
  /** The share of the picture's width and height at which beams, volumes and lit air are found. It takes a number from 0.125 to 1; the default is 1. */
  resolution?: number | undefined;
}

/** Fog and volumes lit through all orders of scattering. With beams or an environment, it is on unless the fog or a volume has a color. */
export interface MultipleKeys {
  /** Scales all but the single scattering; 1 is physically right. It takes a number from 0 to 1000000; the default is 1. */
  amount?: number | undefined;
  /** The light from above; unless given, the environment's, the ambient light or the picture's own sky. It takes "#RRGGBB" or 3 linear numbers from 0 to 1e+12. */
  sky?: Color | undefined;
  /** The plane that bounds the light from below; unless given, the fog's base. It takes a number from -1e+15 to 1e+15 (units). */
  ground_height?: number | undefined;
  /** The share of light that the ground gives back. It takes 1 or 3 numbers from 0 to 1; the default is 0.3. */
  ground_albedo?: number | Vector | undefined;
}

/** A curve over distance, applied last. */
export interface RampKeys {
  /** A look to start from, which the other keys change. It takes world-edge. */
  preset?: 'world-edge' | undefined;
  /** How the surface fades with distance. It takes linear, exp, exp2 or quadratic; the default is linear. */
  curve?: 'linear' | 'exp' | 'exp2' | 'quadratic' | undefined;
  /** How distance is measured. It takes depth, range or horizontal; the default is depth. */
  distance?: 'depth' | 'range' | 'horizontal' | undefined;
  /** Where a linear or quadratic ramp begins. It takes a number from -1e+15 to 1e+15 (units); the default is 0. */
  start?: number | undefined;
  /** Where it is complete. It takes a number from -1e+15 to 1e+15 (units); the default is 1. */
  end?: number | undefined;
  /** The rate of an exp or exp2 ramp. It takes a number from 0 to 1e+12 (per unit); the default is 1. */
  density?: number | undefined;
  /** The most that the ramp may hide. It takes a number from 0 to 1; the default is 1. */
  max_opacity?: number | undefined;
  /** What surfaces fade into. It takes daylight, sky, "#RRGGBB" or 3 linear numbers from 0 to 1e+12; the default is "#B4BDC9". */
  color?: Color | 'daylight' | 'sky' | undefined;
  /** Scales the colour, unless it is the sky's. It takes a number from 0 to 1e+12; the default is 1. */
  intensity?: number | undefined;
}

/** A sun light, which comes before those of `lights`. */
export interface SunKeys {
  /** The way the light travels. It takes three finite numbers, not all 0; the default is 0,-1,0. */
  direction?: Vector | undefined;
  /** The light's colour. It takes "#RRGGBB" or 3 linear numbers from 0 to 1e+12; the default is "#FFFFFF". */
  color?: Color | undefined;
  /** What a white surface that faces the light shows, at any distance. It takes a number from 0 to 1e+12; the default is 1. */
  brightness?: number | undefined;
  /** A sun's irradiance, a lamp's radiant intensity, or a rect's radiance. It takes a number from 0 to 1e+12. */
  intensity?: number | undefined;
  /** Scales the light's beam alone. It takes a number from 0 to 1000000; the default is 1. */
  glow?: number | undefined;
}

/** Suns and lamps. The first sun lights aerial perspective. */
export interface LightsKeys {
  /** The kind of light. It takes sun, spot, point or rect. */
  type?: 'sun' | 'spot' | 'point' | 'rect' | undefined;
  /** Where a lamp is. It takes 3 numbers from -1e+15 to 1e+15 (units); the default is 0,0,0. */
  position?: Vector | undefined;
  /** The way the light travels. It takes three finite numbers, not all 0; the default is 0,-1,0. */
  direction?: Vector | undefined;
  /** The light's colour. It takes "#RRGGBB" or 3 linear numbers from 0 to 1e+12; the default is "#FFFFFF". */
  color?: Color | undefined;
  /** What a white surface that faces the light shows, at any distance. It takes a number from 0 to 1e+12; the default is 1. */
  brightness?: number | undefined;
  /** A sun's irradiance, a lamp's radiant intensity, or a rect's radiance. It takes a number from 0 to 1e+12. */
  intensity?: number | undefined;
  /** Scales the light's beam alone. It takes a number from 0 to 1000000; the default is 1. */
  glow?: number | undefined;
  /** A spot's full angle. It takes a number at least 0.001 and below 180 (degrees); the default is 30. */
  cone?: number | undefined;
  /** The share of the cone over which a spot fades; 0 is a hard edge. It takes a number from 0 to 1; the default is 0.2. */
  penumbra?: number | undefined;
  /** Within this of a lamp, its light stops growing. It takes a number from 1e-09 to 1e+15 (units); the default is 0.01. */
  radius?: number | undefined;
  /** A lamp's light fades to nothing here. It takes a number above 0, or inf (units); the default is inf. */
  range?: number | undefined;
  /** Turns the cookie and the profile clockwise, as seen from the lamp. It takes a number from -1000000000 to 1000000000 (degrees); the default is 0. */
  roll?: number | undefined;
  /** A rect's width and height. It takes 2 numbers from 1e-12 to 1e+15 (units); the default is 1,1. */
  size?: Vector | undefined;
}

/** The sections of a scene file that describe its air. */
export interface Options {
  /** The file's format. */
  version?: number | undefined;
  /** The point of view. */
  camera?: CameraKeys | boolean | undefined;
  /** Fog of one colour, even or thinning with height. */
  fog?: FogKeys | boolean | 'haze' | 'mist' | 'thick' | 'ground-mist' | 'night' | undefined;
  /** Sunlit haze, which turns distant things blue. */
  aerial?: AerialKeys | boolean | number | undefined;
  /** Fog with a shape, which adds to the fog or the aerial perspective, or stands alone. */
  volumes?: readonly VolumesKeys[] | undefined;
  /** Light from suns and lamps, scattered in the air. */
  beams?: BeamsKeys | boolean | number | undefined;
  /** Fog and volumes lit through all orders of scattering. With beams or an environment, it is on unless the fog or a volume has a color. */
  multiple?: MultipleKeys | boolean | number | undefined;
  /** A curve over distance, applied last. */
  ramp?: RampKeys | boolean | 'world-edge' | undefined;
  /** A sun light, which comes before those of `lights`. */
  sun?: SunKeys | boolean | Vector | undefined;
  /** Suns and lamps. The first sun lights aerial perspective. */
  lights?: readonly LightsKeys[] | undefined;
  /** The number behind all that is random. */
  seed?: number | undefined;
  /** Light on surfaces that comes from all around. */
  ambient?: Color | undefined;
  /** The colour where there is no surface. */
  background?: Color | undefined;
}
