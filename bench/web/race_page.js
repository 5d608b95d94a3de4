// @ts-check
// Brume beside three.js's GodraysNode, on one scene with one sun, under one WebGPURenderer.
//
// The two do not model the same thing, so each is held to the exact value of its own formula, from
// the true shadows of the boxes. The air is what both can do: even, thin, and with no phase function.
import { BrumeNodePass } from 'brume/three';
import { bilateralBlur } from 'three/addons/tsl/display/BilateralBlurNode.js';
import { depthAwareBlend } from 'three/addons/tsl/display/depthAwareBlend.js';
import { godrays } from 'three/addons/tsl/display/GodraysNode.js';
import { pass } from 'three/tsl';
import * as THREE from 'three/webgpu';
import { codesApart } from '../../tests/web/pages/measures.js';

/** @typedef {import('three/webgpu').Node} Node */
/** @typedef {(lit: number[][]) => number} Formula The light along a ray, from its lit intervals. */

const DENSITY = 0.02;
const TRAVEL = new THREE.Vector3(0.45, -0.5, 1).normalize();
/** Errors are taken at every so many pixels, across and down. */
const STRIDE = 3;

/** @param {number[]} n */
const box = (...n) => new THREE.Box3(new THREE.Vector3().fromArray(n), new THREE.Vector3().fromArray(n, 3));
const steps = (/** @type {number} */ count) => Array.from({ length: count }, (_, i) => i - (count - 1) / 2);

/** A pergola. The room round it casts no shadow, and ends every ray inside the sun's map, as three.js's march does. */
const CASTERS = [
  ...steps(7).flatMap((i) => [-6, 0].map((z) => box(2.5 * i - 0.3, 0, z - 0.3, 2.5 * i + 0.3, 5, z + 0.3))),
  ...steps(17).map((i) => box(i - 0.22, 5, -7, i + 0.22, 5.3, 1)),
];
const ROOM = box(-14, 0, -14, 14, 12, 14);

/** The planes that bound a box's shadow. @param {THREE.Box3} solid */
function shadowOf({ min, max }) {
  const axes = [0, 1, 2].flatMap((i) => [1, -1].map((sign) => new THREE.Vector3().setComponent(i, sign)));
  const normals = [
    ...axes.filter((axis) => axis.dot(TRAVEL) <= 0),
    ...axes.map((axis) => axis.clone().cross(TRAVEL)),
  ];
  const corner = (/** @type {THREE.Vector3} */ n) =>
    new THREE.Vector3((n.x > 0 ? max : min).x, (n.y > 0 ? max : min).y, (n.z > 0 ? max : min).z);
  return normals.map((normal) => new THREE.Plane(normal, -normal.dot(corner(normal))));
}
const SHADOWS = CASTERS.map(shadowOf);

/** @param {THREE.Ray} ray */
function litIntervals(ray) {
  const hit = new THREE.Vector3();
  const end = Math.min(
    ...[ROOM, ...CASTERS].map((solid) => ray.intersectBox(solid, hit)?.distanceTo(ray.origin) ?? 1e9),
  );
  const dark = SHADOWS.map((planes) => {
    let [from, to] = [0, end];
    for (const plane of planes) {
      const slope = plane.normal.dot(ray.direction);
      const t = -plane.distanceToPoint(ray.origin) / slope;
      if (slope > 0) to = Math.min(to, t);
      else from = Math.max(from, t);
    }
    return { from, to };
  });
  const lit = [];
  let at = 0;
  for (const { from, to } of [
    ...dark.filter((part) => part.from < part.to).sort((a, b) => a.from - b.from),
    { from: end, to: end },
  ]) {
    if (from > at) lit.push([at, from]);
    at = Math.max(at, to);
  }
  return lit;
}

/** @type {Formula} Single scattering of a sun whose irradiance is 4 pi. */
const scattered = (lit) =>
  lit.reduce((sum, [a = 0, b = 0]) => sum + Math.exp(-DENSITY * a) - Math.exp(-DENSITY * b), 0);
/** @type {Formula} */
const godRays = (lit) => 1 - Math.exp(-DENSITY * lit.reduce((sum, [a = 0, b = 0]) => sum + b - a, 0));

function build() {
  const scene = new THREE.Scene();
  for (const solid of [ROOM, ...CASTERS]) {
    const material = new THREE.MeshLambertMaterial({
      color: 0,
      side: solid === ROOM ? THREE.BackSide : THREE.FrontSide,
    });
    const mesh = new THREE.Mesh(
      new THREE.BoxGeometry(...solid.getSize(new THREE.Vector3()).toArray()),
      material,
    );
    solid.getCenter(mesh.position);
    scene.add(Object.assign(mesh, { castShadow: solid !== ROOM, receiveShadow: true }));
  }
  const sun = Object.assign(new THREE.DirectionalLight(0xffffff, 4 * Math.PI), { castShadow: true });
  sun.position.copy(TRAVEL).multiplyScalar(-30);
  sun.shadow.mapSize.setScalar(2048);
  Object.assign(sun.shadow.camera, { left: -23, right: 23, top: 23, bottom: -23, near: 5, far: 55 });
  const camera = new THREE.PerspectiveCamera(50, 16 / 9, 0.1, 100);
  camera.position.set(3.1, 1.7, 9);
  camera.lookAt(-1, 3.2, -3);
  camera.updateMatrixWorld();
  return { scene: scene.add(sun), sun, camera };
}

/** @param {ReturnType<typeof build>} shot @returns {Promise<[string, Node, Formula?][]>} */
async function entrants({ scene, sun, camera }) {
  /** As three.js's own example puts it together. @param {{steps?: number, scale?: number, blurs?: boolean}} settings */
  function theirs({ steps = 60, scale = 0.5, blurs = true }) {
    const drawn = pass(scene, camera);
    const depth = drawn.getTextureNode('depth');
    const rays = godrays(depth, camera, sun);
    rays.density.value = 100 * DENSITY;
    rays.maxDensity.value = 1;
    rays.distanceAttenuation.value = 0;
    rays.raymarchSteps.value = steps;
    rays.resolutionScale = scale;
    const smooth = blurs ? bilateralBlur(rays.getTextureNode()).getTextureNode() : rays.getTextureNode();
    return depthAwareBlend(drawn.getTextureNode('output'), smooth, depth, camera);
  }
  /** @param {import('brume/three').BeamsKeys} beams */
  async function ours(beams) {
    const fog = { density: DENSITY, color: [0, 0, 0] };
    return (
      await BrumeNodePass.create(scene, camera, { fog, beams: { anisotropy: 0, sun_path: 0, ...beams } })
    ).output;
  }
  return [
    ['The scene alone', pass(scene, camera)],
    ['three.js, default', theirs({}), godRays],
    ['three.js, no blur', theirs({ blurs: false }), godRays],
    ['three.js, 24 steps', theirs({ steps: 24 }), godRays],
    ['three.js, every pixel', theirs({ scale: 1 }), godRays],
    ['Brume, default', await ours({}), scattered],
    ['Brume, resolution 0.5', await ours({ resolution: 0.5 }), scattered],
    ['Brume, every pixel, quality default', await ours({ resolution: 1, quality: 'default' }), scattered],
  ];
}

/** @param {boolean} forceWebGL @param {number} width @param {number} height @param {number} rounds */
export async function race(forceWebGL, width, height, rounds) {
  const shot = build();
  const renderer = await new THREE.WebGPURenderer({ forceWebGL }).init();
  renderer.setSize(width, height);
  renderer.shadowMap.enabled = true;
  const target = new THREE.RenderTarget(width, height, { type: THREE.FloatType });
  renderer.setRenderTarget(target);

  const caster = new THREE.Raycaster();
  /** @type {{index: number, lit: number[][]}[]} */
  const samples = [];
  for (let y = 1; y < height; y += STRIDE) {
    for (let x = 1; x < width; x += STRIDE) {
      caster.setFromCamera(new THREE.Vector2((2 * x + 1) / width - 1, 1 - (2 * y + 1) / height), shot.camera);
      samples.push({
        index: 4 * ((forceWebGL ? height - 1 - y : y) * width + x),
        lit: litIntervals(caster.ray),
      });
    }
  }

  const rows = (await entrants(shot)).map(([name, node, formula]) => {
    const pipeline = Object.assign(new THREE.RenderPipeline(renderer, node), { outputColorTransform: false });
    return { name, pipeline, formula, times: /** @type {number[]} */ ([]), codes: {} };
  });
  // They take turns, so that a slow moment of the machine's falls on all. The first round compiles.
  for (let round = 0; round <= rounds; round++) {
    for (const row of rows) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      row.pipeline.render();
      await renderer.readRenderTargetPixelsAsync(target, 0, 0, 1, 1);
      if (round > 0) row.times.push(performance.now() - start);
      const { formula } = row;
      if (round < rounds || !formula) continue;
      const pixels = await renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height);
      const truth = samples.flatMap(({ lit }) => Array(4).fill(formula(lit)));
      const found = samples.flatMap(({ index }) => Array(4).fill(pixels[index]));
      row.codes = codesApart(found, truth, (0.18 * truth.length) / truth.reduce((a, b) => a + b));
    }
  }
  return rows.map(({ name, times, codes }) => ({
    name,
    ms: times.sort((a, b) => a - b)[times.length >> 1],
    ...codes,
  }));
}
