// Frames made by casting rays at boxes, with no renderer: a picture, its depth, and shadow maps.
import { Box3, Matrix4, OrthographicCamera, PerspectiveCamera, Ray, Vector3 } from 'three';

export const [WIDTH, HEIGHT] = [160, 90];

const box = (...n) => new Box3(new Vector3(...n.slice(0, 3)), new Vector3(...n.slice(3)));
export const BOXES = [
  box(-30, -1, -30, 30, 0, 30),
  box(-5, 4, -5, 5, 4.3, -3),
  ...[-4, -2, 0, 2, 4].map((x) => box(x - 0.3, 0, -4.3, x + 0.3, 4, -3.7)),
];

export function aimed(camera, position, target, up = [0, 1, 0]) {
  camera.position.set(...position);
  camera.up.set(...up);
  camera.lookAt(...target);
  camera.updateMatrixWorld();
  return camera;
}

/** A depth buffer, from the top row down. */
export function cast(camera, width, height) {
  const data = new Float32Array(width * height).fill(1);
  const [ray, hit] = [new Ray(), new Vector3()];
  for (let i = 0; i < data.length; i++) {
    const [x, y] = [((i % width) + 0.5) / width, (Math.floor(i / width) + 0.5) / height];
    ray.origin.set(2 * x - 1, 1 - 2 * y, -1).unproject(camera);
    ray.lookAt(hit.set(2 * x - 1, 1 - 2 * y, 0).unproject(camera));
    for (const solid of BOXES)
      if (ray.intersectBox(solid, hit)) data[i] = Math.min(data[i], (hit.project(camera).z + 1) / 2);
  }
  return { data, width, height, kind: 'device', rows: 'top-down' };
}

export const mapOf = (camera, side) => ({
  ...cast(camera, side, side),
  matrix: new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).elements,
  clipRange: 'minus-one-to-one',
});

export const sun = () => ({
  type: 'sun',
  direction: [0.4, -0.5, 1],
  color: [1, 0.9, 0.7],
  intensity: 3,
  shadowMaps: [mapOf(aimed(new OrthographicCamera(-10, 10, 10, -10, 1, 40), [-6, 7.5, -15], [0, 0, 0]), 192)],
});

export function spot() {
  const data = Float32Array.from({ length: 4 * 64 }, (_, i) =>
    i % 4 === 3 || ((((i >> 2) % 8) >> 2) + (i >> 7) * 2) % 3 === i % 4 ? 1 : 0.25,
  );
  return {
    type: 'spot',
    position: [3, 5, -8],
    direction: [-3, -5, 8],
    cone: 50,
    intensity: 150,
    cookie: { data, width: 8, height: 8, rows: 'top-down' },
    shadowMaps: [mapOf(aimed(new PerspectiveCamera(50, 1, 0.5, 40), [3, 5, -8], [0, 0, 0]), 96)],
  };
}

export const point = () => ({
  type: 'point',
  position: [-3, 1.5, -1],
  color: [1, 0.5, 0.2],
  intensity: 4,
  radius: 0.2,
});

export const grid = () => ({
  width: 8,
  height: 6,
  depth: 4,
  data: Float32Array.from({ length: 192 }, (_, i) => ((i * 7) % 5) / 2),
});

export const SHOTS = {
  fog: () => [{ aerial: 0.02, ramp: { start: 20, end: 60 } }, { lights: [{ ...sun(), shadowMaps: [] }] }],
  beams: () => [
    { fog: { preset: 'ground-mist', color: '#303840' }, beams: true },
    { lights: [sun(), spot(), point()] },
  ],
  volumes: () => [
    {
      beams: true,
      multiple: false,
      volumes: [
        { shape: 'sphere', position: [-2, 1, -1], size: [6, 3, 4], density: 0.4, noise: 0.8 },
        { position: [3, 1, 0], size: 2, density: 0.5, color: '#603020' },
      ],
    },
    { lights: [sun()], volumes: [undefined, { grid: grid() }], time: 2 },
  ],
  multiple: () => [
    { fog: 'ground-mist', beams: true },
    { lights: [sun(), point()], sky: [0.1, 0.15, 0.25] },
  ],
};

export const viewCamera = () =>
  aimed(new PerspectiveCamera(50, WIDTH / HEIGHT, 0.5, 100), [1, 1.7, 7], [0, 2, -3]);

export function shotNamed(name) {
  const [options, more] = SHOTS[name]();
  const camera = viewCamera();
  const depth = cast(camera, WIDTH, HEIGHT);
  const shade = (i) =>
    (depth.data[i >> 2] === 1 ? [0.1, 0.15, 0.25, 1] : [0.2, (i % 400) / 2000, 0.05, 1])[i % 4];
  const color = {
    data: Float32Array.from({ length: 4 * WIDTH * HEIGHT }, (_, i) => shade(i)),
    rows: 'top-down',
  };
  const view = {
    view: camera.matrixWorldInverse.elements,
    projection: camera.projectionMatrix.elements,
    clipRange: 'minus-one-to-one',
  };
  return {
    options,
    frame: { width: WIDTH, height: HEIGHT, camera: view, targetDistance: 10, ...more },
    color,
    depth,
  };
}
