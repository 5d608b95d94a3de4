// A light of three.js as one of Brume's. Both count a sun in irradiance and a lamp in candela.
import {
  type DirectionalLight,
  MathUtils,
  type PointLight,
  type SpotLight,
  type Light as ThreeLight,
  Vector3,
} from 'three';
import type { Image, Light } from '../frame.js';
import type { Host } from './host.js';
import { ShadowMaps } from './shadows.js';

/** three.js's lamps stop growing brighter this near. */
const LAMP_RADIUS = 0.1;

const [position, direction] = [new Vector3(), new Vector3()];

type Source = DirectionalLight | SpotLight | PointLight;

export function typeOf(light: ThreeLight): Light['type'] | undefined {
  if ('isDirectionalLight' in light || 'isSunLight' in light) return 'sun';
  return 'isSpotLight' in light ? 'spot' : 'isPointLight' in light ? 'point' : undefined;
}

export class LightReader {
  readonly light: Light & Record<'position' | 'direction' | 'color', number[]>;
  readonly #shadows = new ShadowMaps();
  readonly #cookie: Image = { rows: 'bottom-up' };

  constructor(
    readonly source: ThreeLight,
    type: Light['type'],
  ) {
    this.light = {
      type,
      position: [0, 0, 0],
      direction: [0, -1, 0],
      color: [1, 1, 1],
      shadowMaps: this.#shadows.list,
    };
  }

  /** `reach` is the scene's size. */
  update(host: Host, reach: number): Light {
    const { light } = this;
    const source = this.source as Source;
    position.setFromMatrixPosition(source.matrixWorld).toArray(light.position);
    if ('target' in source) direction.setFromMatrixPosition(source.target.matrixWorld).sub(position);
    else direction.copy(position).negate(); // a SunLight shines toward the origin
    if (light.type === 'point' || direction.lengthSq() === 0) direction.set(0, -1, 0);
    direction.toArray(light.direction);
    source.color.toArray(light.color);
    light.glow = source.userData.brume?.glow;
    if ('decay' in source) this.#setLamp(source, light.type === 'spot' ? direction.length() : reach / 2);
    else light.intensity = source.intensity;
    if ('angle' in source) this.#setCone(source, host);
    this.#shadows.update(host.hasShadows && source.castShadow ? source.shadow : null, host);
    return light;
  }

  /** Brume's lamps fall off as a decay of 2 or of 0. Any other is matched at one distance. */
  #setLamp({ decay, intensity, distance }: SpotLight | PointLight, matched: number): void {
    const { light } = this;
    light.intensity = decay >= 1 ? intensity * matched ** (2 - decay) : undefined;
    light.brightness = decay >= 1 ? undefined : intensity / matched ** decay / Math.PI;
    light.radius = this.source.userData.brume?.radius ?? LAMP_RADIUS;
    light.range = distance > 0 ? distance : Number.POSITIVE_INFINITY;
  }

  #setCone({ angle, penumbra, map }: SpotLight, host: Host): void {
    const { light } = this;
    light.cone = MathUtils.clamp(2 * MathUtils.radToDeg(angle), 0.001, 179);
    light.penumbra = MathUtils.clamp(penumbra, 0, 1);
    const cookie = this.#cookie;
    cookie.texture = map?.image ? host.nativeOf(map) : undefined;
    cookie.width = map?.width;
    cookie.height = map?.height;
    light.cookie = cookie.texture && cookie.width ? cookie : undefined;
  }
}
