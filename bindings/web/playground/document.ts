// A scene of the playground is a scene file, so what is downloaded is what is drawn.
import type { BeamsKeys, Color, FogKeys, VolumesKeys } from 'brume/three';

export type Triple = [number, number, number];

export interface Solid {
  type: 'box' | 'sphere' | 'cylinder' | 'cone' | 'plane' | 'model';
  position: Triple;
  scale?: Triple;
  /** In degrees, about the world's x, then y, then z. */
  rotation?: Triple;
  color?: Color;
  material?: 'unlit';
  opacity?: number;
  shadows?: false;
  file?: string;
  light_scale?: number;
}

export interface Lamp {
  type: 'sun' | 'spot' | 'point';
  position?: Triple;
  direction?: Triple;
  color: Color;
  intensity: number;
  cone?: number;
  penumbra?: number;
  radius?: number;
  glow?: number;
  shadows?: false;
}

export interface Document {
  camera: { position: Triple; target: Triple; fov: number };
  fog: FogKeys & { density: number; height_falloff: number };
  beams: BeamsKeys & { amount: number; anisotropy: number };
  multiple: boolean;
  volumes?: VolumesKeys[];
  ambient: Triple;
  background: Triple;
  lights: Lamp[];
  objects: Solid[];
  output: { exposure: number };
}

/** JSON is YAML, so users' file names stay text. Only the keys lose their quotes. */
function flow(value: unknown): string {
  if (typeof value === 'number') return String(Number(value.toPrecision(5)));
  if (Array.isArray(value)) return `[${value.map(flow).join(', ')}]`;
  if (typeof value !== 'object' || !value) return JSON.stringify(value);
  const given = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return `{${given.map(([key, inner]) => `${key}: ${flow(inner)}`).join(', ')}}`;
}

export function sceneFile(document: Document): string {
  const sections = {
    version: 2,
    ...document,
    output: { size: [1280, 720], tonemap: 'aces', ...document.output },
  };
  const lines = Object.entries(sections).map(([name, value]) =>
    Array.isArray(value) && typeof value[0] === 'object'
      ? `${name}:${value.map((item) => `\n  - ${flow(item)}`).join('')}`
      : `${name}: ${flow(value)}`,
  );
  return `# Draw it with: brume render FILE -o picture.png\n${lines.join('\n')}\n`;
}
