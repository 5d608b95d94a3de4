// What brume/three finds by itself, against the CPU on a frame that is written out and ray cast.
import { Brume } from 'brume';
import { BrumeVolume } from 'brume/three';
import * as THREE from 'three';
import { codesApart, costlyCalls } from './measures.js';
import * as shots from './shots.js';
import { LIGHTS, nextFrame, rigFor, sceneWith } from './stage.js';

const { WIDTH, HEIGHT } = shots;
const FOG = { fog: { density: 0.04, color: '#202830' }, beams: { quality: 'default' } };

const AXES = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 1, 0],
  [0, -1, 0],
  [0, 0, 1],
  [0, 0, -1],
];

function shadowedPoint() {
  const position = [-1.2, 3, -4.6];
  const face = (axis) =>
    shots.aimed(
      new THREE.PerspectiveCamera(90, 1, 0.1, 40),
      position,
      position.map((p, i) => p + axis[i]),
      axis[1] ? [1, 0, 0] : [0, 1, 0],
    );
  return {
    type: 'point',
    position,
    color: [1, 0.5, 0.2],
    intensity: 30,
    radius: 0.1,
    shadowMaps: AXES.map((axis) => shots.mapOf(face(axis), 64)),
  };
}
const WRITTEN = { sun: shots.sun, spot: () => ({ ...shots.spot(), radius: 0.1 }), point: shadowedPoint };

/** The air's light in front of black surfaces, or of those at `depth`. */
export async function expected(options, more, depth, shade = 0) {
  const shot = shots.shotNamed('fog');
  const air = await Brume.create(options);
  air.begin({ ...shot.frame, time: 2, lights: [], ...more });
  const data = new Float32Array(4 * WIDTH * HEIGHT).fill(shade);
  air.apply({ data }, depth ?? shot.depth);
  return data;
}

const rigs = {};
async function rigOf(kind, settings = {}) {
  const key = kind + JSON.stringify(settings);
  rigs[key] ??= await rigFor(kind, settings);
  return rigs[key];
}

export async function lights(kind, names, settings) {
  const rig = await rigOf(kind, settings);
  const air = await rig.create(sceneWith(...names.map((name) => LIGHTS[name]())), FOG);
  const first = await rig.picture(air);
  const found = await rig.picture(air);
  await nextFrame();
  const calls = costlyCalls(() => rig.draw(air));
  const written = names.map((name) => WRITTEN[name]());
  const unshadowed = await expected(FOG, { lights: written.map((light) => ({ ...light, shadowMaps: [] })) });
  air.dispose();
  return {
    codes: codesApart(found, await expected(FOG, { lights: written })),
    shadows: codesApart(found, unshadowed),
    repeat: codesApart(first, found),
    calls,
  };
}

export async function cascades(kind) {
  const { SunLight } = await import('three/addons/lights/SunLight.js');
  const rig = await rigOf(kind);
  if (kind !== 'webgl')
    SunLight.registerNode((await import('three/addons/lights/SunLightNode.js')).SunLightNode);
  const sun = new SunLight(new THREE.Color(1, 0.9, 0.7), 3);
  sun.position.set(-6, 7.5, -15);
  sun.shadow.camera.far = 30;
  sun.shadow.mapSize.set(512, 512);
  const air = await rig.create(sceneWith(sun), FOG);
  const found = await rig.picture(air);
  air.dispose();
  return { codes: codesApart(found, await expected(FOG, { lights: [shots.sun()] })) };
}

export async function volumes(kind) {
  const rig = await rigOf(kind);
  const scene = sceneWith();
  const group = new THREE.Group();
  const bank = new BrumeVolume({ shape: 'cylinder', density: 0.4, color: '#8090A0', noise: 0.8 });
  group.position.set(-2, 0, -1);
  bank.position.y = 1;
  bank.rotation.z = 0.5;
  bank.scale.set(6, 3, 4);
  const plume = new BrumeVolume({ position: [3, 1, 0], size: 2, density: 0.5, color: '#C06040' });
  const { data, width, height, depth } = shots.grid();
  plume.grid = Object.assign(new THREE.Data3DTexture(data, width, height, depth), {
    format: THREE.RedFormat,
    type: THREE.FloatType,
    needsUpdate: true,
  });
  scene.add(group.add(bank), plume, Object.assign(new BrumeVolume({ size: 100 }), { visible: false }));
  const air = await rig.create(scene, {});
  const found = await rig.picture(air);
  const keys = [
    { ...bank.keys, position: [-2, 1, -1], size: [6, 3, 4], rotation: [0, 0, THREE.MathUtils.radToDeg(0.5)] },
    plume.keys,
  ];
  const truth = await expected({ volumes: keys }, { volumes: [undefined, { grid: shots.grid() }] });

  const camera = air.camera;
  const pane = paneAt(camera, 8, new THREE.MeshBasicMaterial({ color: 0, transparent: true }));
  scene.add(pane);
  const throughPane = await rig.picture(air);
  const paneTruth = await expected(
    { volumes: keys },
    { volumes: [undefined, { grid: shots.grid() }] },
    nearerOf(8),
  );
  scene.remove(group, plume);
  const none = await rig.picture(air);
  air.dispose();
  return {
    codes: codesApart(found, truth),
    pane: codesApart(throughPane, paneTruth),
    removed: codesApart(none, new Float32Array(none.length)),
  };
}

/** It fills the view, and casts no shadow. */
export function paneAt(camera, z, material) {
  const pane = new THREE.Mesh(new THREE.PlaneGeometry(2 * z, 2 * z), material);
  pane.applyMatrix4(camera.matrixWorld);
  return pane.translateZ(-z);
}

export function nearerOf(z) {
  const { depth } = shots.shotNamed('fog');
  const own = (new THREE.Vector3(0, 0, -z).applyMatrix4(shots.viewCamera().projectionMatrix).z + 1) / 2;
  return { ...depth, data: depth.data.map((value) => Math.min(value, own)) };
}

const PANES = {
  normal: () =>
    new THREE.MeshBasicMaterial({ color: new THREE.Color(0.5, 0.5, 0.5), opacity: 0.6, transparent: true }),
  additive: () => Object.assign(PANES.normal(), { blending: THREE.AdditiveBlending }),
  premultiplied: () => Object.assign(PANES.normal(), { premultipliedAlpha: true }),
  shader: () =>
    new THREE.ShaderMaterial({
      transparent: true,
      fragmentShader: 'void main() { gl_FragColor = vec4(0.5, 0.5, 0.5, 0.6); }',
    }),
};

/** A grey pane of opacity 0.6, at a view z of 5. */
export async function paneTruth(more, isAdditive) {
  const depth = nearerOf(5);
  const scene = shots.shotNamed('fog').depth.data;
  const [behind, grey, black] = [
    await expected(FOG, more),
    await expected(FOG, more, depth, 0.5),
    await expected(FOG, more, depth),
  ];
  const blend = (i) =>
    isAdditive ? behind[i] + 0.6 * (grey[i] - black[i]) : 0.4 * behind[i] + 0.6 * grey[i];
  return behind.map((value, i) => (depth.data[i >> 2] < scene[i >> 2] ? blend(i) : value));
}

export async function transparent(kind, names) {
  const rig = await rigOf(kind);
  const scene = sceneWith(LIGHTS.sun());
  const air = await rig.create(scene, FOG);
  const codes = {};
  for (const name of names) {
    const pane = paneAt(air.camera, 5, PANES[name]());
    scene.add(pane);
    codes[name] = codesApart(
      await rig.picture(air),
      await paneTruth({ lights: [shots.sun()] }, name === 'additive'),
    );
    await nextFrame();
    codes.calls = costlyCalls(() => rig.draw(air));
    scene.remove(pane);
  }
  air.dispose();
  return codes;
}
