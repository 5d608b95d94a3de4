// Lengths are metres.
import type { Color } from 'brume/three';
import type { Vector3 } from 'three';
import type { Document, Lamp, Solid, Triple } from './document.js';

export interface Example {
  document: Document;
  /** Suns shadow this far round the camera's target. */
  radius: number;
  /** The colour of the plain fog that it is compared with. */
  plain: Color;
  /** Moves its lights, at a time in seconds. */
  move?: (time: number) => void;
}

const solid = (
  type: Solid['type'],
  position: Triple,
  scale: Triple,
  color: Color,
  more?: Partial<Solid>,
): Solid => ({ type, position, scale, color, ...more });
const ground = (color: Color): Solid => ({ type: 'plane', position: [0, 0, 0], color });
const glowing = (position: Triple, size: number, color: Triple): Solid =>
  solid('sphere', position, [size, size, size], color, { material: 'unlit', shadows: false });
const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

/** The same numbers from 0 to 1 on every run: Lehmer's generator. */
function chance(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

export function sunAt(elevation: number, bearing: number): Triple {
  const [up, round] = [(elevation * Math.PI) / 180, (bearing * Math.PI) / 180];
  return [-Math.sin(round) * Math.cos(up), -Math.sin(up), Math.cos(round) * Math.cos(up)];
}

function hall(): Example {
  const [stone, dark]: [Color, Color] = ['#C9B79C', '#8C7C68'];
  const column = (x: number, z: number) => [
    solid('box', [x, 0.2, z], [1.2, 0.4, 1.2], dark),
    solid('cylinder', [x, 0.5, z], [1.02, 0.2, 1.02], stone),
    solid('cylinder', [x, 4, z], [0.76, 7, 0.76], stone),
    solid('cylinder', [x, 7.5, z], [1.02, 0.2, 1.02], stone),
    solid('box', [x, 7.75, z], [1.2, 0.3, 1.2], stone),
  ];
  const bay = (x: number) => [
    ...[-4.5, 4.5].flatMap((z) => (z > 0 && x > 2 ? [] : column(x, z))),
    solid('box', [x, 8.2, 5], [0.9, 0.6, 28], dark),
    // The wall has a tall window in each bay.
    solid('box', [x, 5, -9], [2.5, 10, 0.5], stone),
    solid('box', [x + 2, 1.4, -9], [1.5, 2.8, 0.5], stone),
    solid('box', [x + 2, 5.3, -9], [0.14, 5, 0.2], dark),
    ...[4.4, 6.1].map((y) => solid('box', [x + 2, y, -9], [1.5, 0.14, 0.2], dark)),
    solid('box', [x + 2, 8.9, -9], [1.5, 2.2, 0.5], stone),
  ];
  const tiles = range(12 * 7)
    .filter((i) => ((i % 12) + Math.floor(i / 12)) % 2 === 0)
    .map((i) =>
      solid('box', [(i % 12) * 3 - 22.5, 0, Math.floor(i / 12) * 3 - 7.2], [3, 0.02, 3], '#857A68'),
    );
  return {
    radius: 34,
    plain: '#6B5A48',
    document: {
      camera: { position: [12, 1.9, 2.2], target: [-2, 3.9, -3.5], fov: 55 },
      fog: { density: 0.035, height_falloff: 0.02, color: [0.022, 0.026, 0.04] },
      beams: { amount: 1, anisotropy: 0.25, sun_path: 10 },
      multiple: false,
      ambient: [0.2, 0.17, 0.15],
      background: [7, 5.5, 3.6],
      lights: [{ type: 'sun', direction: sunAt(29, -14), color: [1, 0.66, 0.33], intensity: 30 }],
      objects: [
        ground('#5A5046'),
        ...tiles,
        ...range(12).flatMap((i) => bay(4 * i - 26)),
        solid('box', [-3, 8.8, 5], [50, 0.6, 29], dark),
        ...[-27, 21].map((x) => solid('box', [x, 5, 5], [1, 10, 29], stone)),
        solid('box', [-3, 5, 19], [50, 10, 0.5], stone),
        solid('cylinder', [0, 0.5, 0], [2.2, 1, 2.2], dark),
        solid('sphere', [0, 2.1, 0], [2.2, 2.2, 2.2], '#E0B878'),
      ],
      output: { exposure: 0.2 },
    },
  };
}

function forest(): Example {
  const random = chance(20260);
  const tree = (i: number): Solid[] => {
    const [angle, distance] = [2.39996 * i, 3.6 * Math.sqrt(i + 2)];
    const [x, z] = [distance * Math.cos(angle) + 2 * random(), distance * Math.sin(angle) + 2 * random() - 8];
    const height = 11 + 8 * random();
    const green: Triple = [0.02 + 0.02 * random(), 0.05 + 0.04 * random(), 0.02];
    if (Math.hypot(x, z - 14) < 9.5) return [];
    const tier = (k: number) => {
      const width = (0.26 - 0.036 * k) * height;
      return solid('cone', [x, height * (0.46 + 0.1 * k), z], [width, 0.15 * height, width], green, {
        rotation: [8 * random() - 4, 0, 8 * random() - 4],
      });
    };
    return [
      solid('cylinder', [x, 0.4 * height, z], [0.03 * height, 0.8 * height, 0.03 * height], '#4A3828'),
      ...range(6).map(tier),
    ];
  };
  const rock = (): Solid => {
    const size = 0.4 + 1.6 * random() ** 2;
    return solid('sphere', [50 * random() - 25, 0, 44 * random() - 32], [1.5 * size, size, size], '#5A6048', {
      rotation: [0, 180 * random(), 20],
    });
  };
  return {
    radius: 60,
    plain: '#A9A893',
    document: {
      camera: { position: [0, 1.8, 14], target: [0, 5, -4], fov: 55 },
      fog: { density: 0.028, height_falloff: 0.06, color: [0.04, 0.105, 0.14] },
      beams: { amount: 1, anisotropy: 0.5 },
      multiple: false,
      ambient: [0.34, 0.5, 0.6],
      background: [0.05, 0.16, 0.36],
      lights: [{ type: 'sun', direction: sunAt(31, -24), color: [1, 0.68, 0.32], intensity: 13 }],
      objects: [ground('#4B5A2C'), ...range(150).flatMap(tree), ...range(40).map(rock)],
      output: { exposure: -0.3 },
    },
  };
}

function stage(): Example {
  const colors: Triple[] = [
    [0.1, 0.3, 1],
    [1, 0.08, 0.45],
    [1, 0.6, 0.2],
    [0.05, 0.85, 0.8],
    [0.5, 0.15, 1],
  ];
  const lights = colors.map(
    (color, i): Lamp => ({
      type: 'spot',
      position: [3 * i - 6, 7.6, -4],
      direction: [0, -1, 0],
      color,
      intensity: 1500,
      cone: 24,
      penumbra: 0.35,
      radius: 0.4,
    }),
  );
  const bead = (i: number) => {
    const angle = (i * Math.PI) / 9;
    return solid(
      'sphere',
      [1.9 * Math.cos(angle), 3.6 + 1.3 * Math.sin(angle), -1.2 + 1.3 * Math.sin(angle)],
      [0.42, 0.42, 0.42],
      '#D8D8D8',
    );
  };
  const move = (time: number) => {
    for (const [i, light] of lights.entries())
      light.direction = [
        (6 - 3 * i) * (0.75 + 0.55 * Math.sin(0.5 * time + 0.7 * Math.abs(i - 2))),
        -6,
        4.2 + 1.4 * Math.sin(0.37 * time + 1.9 * i),
      ];
  };
  move(0);
  return {
    radius: 20,
    plain: '#1A1830',
    move,
    document: {
      camera: { position: [0, 2.2, 13], target: [0, 3.6, 0], fov: 45 },
      fog: { density: 0.03, height_falloff: 0, color: [0.008, 0.008, 0.028] },
      beams: { amount: 1, anisotropy: 0.45 },
      multiple: false,
      ambient: [0.08, 0.08, 0.16],
      background: [0, 0, 0],
      lights,
      objects: [
        ground('#55555E'),
        ...range(3).map((i) =>
          solid('cylinder', [0, 0.1 + 0.2 * i, 0], [9 - 2 * i, 0.2, 9 - 2 * i], '#84848E'),
        ),
        solid('cone', [0, 1.6, 0], [1.1, 2, 1.1], '#C8C8C8'),
        solid('sphere', [0, 2.95, 0], [0.7, 0.7, 0.7], '#C8C8C8'),
        ...range(18).map(bead),
        solid('box', [0, 8.3, -4], [16, 0.25, 0.25], '#707078'),
        ...[-8, 8].map((x) => solid('box', [x, 4.2, -4], [0.25, 8.4, 0.25], '#707078')),
        ...lights.map((light) =>
          glowing(light.position as Triple, 0.3, (light.color as Triple).map((c) => 8 * c + 1) as Triple),
        ),
        solid('box', [-4.6, 1.5, 3], [1.8, 3, 0.06], '#A0D0FF', {
          opacity: 0.2,
          rotation: [0, 30, 0],
          shadows: false,
        }),
      ],
      output: { exposure: 0.2 },
    },
  };
}

function lighthouse(): Example {
  const random = chance(77);
  const lamp: Triple = [0, 17.2, 0];
  const beam = (): Lamp => ({
    type: 'spot',
    position: lamp,
    direction: [1, 0, 0],
    color: [1, 0.72, 0.38],
    intensity: 200000,
    cone: 15,
    penumbra: 0.7,
    radius: 2.5,
    shadows: false,
  });
  const beams = [beam(), beam()];
  const move = (time: number) => {
    for (const [i, light] of beams.entries())
      light.direction = [
        Math.cos(0.3 * time + i * Math.PI + 2.5),
        -0.1,
        Math.sin(0.3 * time + i * Math.PI + 2.5),
      ];
  };
  move(0);
  const rock = (i: number): Solid => {
    const [distance, size] = [2.4 * Math.sqrt(i), 9 - 0.16 * i];
    return solid(
      'box',
      [1.3 * distance * Math.cos(2.4 * i), -1, distance * Math.sin(2.4 * i)],
      [size, size, size],
      '#4A4A50',
      { rotation: [70 * random(), 90 * random(), 70 * random()] },
    );
  };
  return {
    radius: 50,
    plain: '#26344C',
    move,
    document: {
      camera: { position: [14, 9, 46], target: [-3, 10.5, 0], fov: 42 },
      fog: { density: 0.004, height_falloff: 0.02, color: [0.008, 0.017, 0.04] },
      beams: { amount: 1, anisotropy: 0.5 },
      multiple: false,
      volumes: [
        {
          shape: 'cylinder',
          position: [0, 0, -4],
          size: [130, 10, 70],
          density: 0.22,
          height_falloff: 0.1,
          softness: 0.8,
          color: [0.03, 0.05, 0.09],
          noise: { amount: 1, scale: [13, 7, 13], detail: 3, wind: [1.5, 0, 0.3] },
        },
      ],
      ambient: [0.14, 0.19, 0.3],
      background: [0.003, 0.007, 0.022],
      lights: [{ type: 'sun', direction: sunAt(20, -85), color: [0.4, 0.6, 1], intensity: 2.2 }, ...beams],
      objects: [
        ground('#16222E'),
        ...range(34).map(rock),
        ...range(6).map((i) =>
          solid(
            'cylinder',
            [0, 4.1 + 2.2 * i, 0],
            [4.4 - 0.26 * i, 2.2, 4.4 - 0.26 * i],
            i % 2 ? '#B83028' : '#E8E4DC',
          ),
        ),
        solid('cylinder', [0, 16.3, 0], [4.2, 0.25, 4.2], '#303034'),
        ...range(8).map((i) =>
          solid(
            'box',
            [1.2 * Math.cos((i * Math.PI) / 4), 17.3, 1.2 * Math.sin((i * Math.PI) / 4)],
            [0.09, 1.8, 0.09],
            '#303034',
          ),
        ),
        solid('cone', [0, 19, 0], [3.3, 1.6, 3.3], '#803028'),
        glowing(lamp, 1.1, [14, 10, 5]),
      ],
      output: { exposure: 0 },
    },
  };
}

export const EXAMPLES: Record<string, () => Example> = {
  Forest: forest,
  Hall: hall,
  Stage: stage,
  Lighthouse: lighthouse,
};

/** Round a model that has been made 10 across, and put on the ground at the origin. */
export function settingFor(model: Solid, size: Vector3): Example {
  const back = Math.max(size.length() / 12, 1);
  return {
    radius: 22,
    plain: '#9A9488',
    document: {
      camera: {
        position: [6 * back, 5 + 0.15 * size.y, (9 + 0.6 * size.y) * back],
        target: [0, 0.45 * size.y, 0],
        fov: 45,
      },
      fog: { density: 0.025, height_falloff: 0.15, color: [0.02, 0.05, 0.11] },
      beams: { amount: 1, anisotropy: 0.3 },
      multiple: false,
      ambient: [0.3, 0.35, 0.45],
      background: [0.03, 0.07, 0.16],
      lights: [{ type: 'sun', direction: sunAt(24, -75), color: [1, 0.76, 0.5], intensity: 6.5 }],
      objects: [ground('#46443F'), model],
      output: { exposure: 0 },
    },
  };
}
