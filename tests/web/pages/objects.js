// Kinds of object that a second render, or a changed shader, could break.
import { BrumeVolume } from 'brume/three';
import * as THREE from 'three';
import { Reflector } from 'three/addons/objects/Reflector.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { costlyCalls } from './measures.js';
import { HEIGHT, WIDTH } from './shots.js';
import { rigFor } from './stage.js';

/** In this fog a black surface at a distance d shows 1 - exp(-d / 10). */
const FOG = { fog: { density: 0.1, color: [1, 1, 1] } };
const ahead = () => new THREE.PerspectiveCamera(2, WIDTH / HEIGHT, 0.1, 100);
const middleOf = (pixels) => pixels[4 * (WIDTH * (HEIGHT / 2) + WIDTH / 2)];
const SEE_THROUGH = { color: 0, transparent: true, depthWrite: false };
const wall = (settings) => new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial(settings));

/** As troika's text has: reading the hook gives the material's own, which calls the one that was assigned. */
function withChainedHook(mesh) {
  let assigned;
  const own = (shader) => assigned?.(shader);
  Object.defineProperty(mesh.material, 'onBeforeCompile', {
    get: () => own,
    set: (hook) => (assigned = hook),
  });
  return mesh;
}

const OBJECTS = {
  sprite: () => new THREE.Sprite(new THREE.SpriteMaterial(SEE_THROUGH)),
  points: () =>
    new THREE.Points(
      new THREE.BufferGeometry().setFromPoints([new THREE.Vector3()]),
      new THREE.PointsMaterial({ ...SEE_THROUGH, size: 5 }),
    ),
  chained: () => withChainedHook(wall(SEE_THROUGH)),
  unfogged: () => wall({ ...SEE_THROUGH, fog: false }),
  bundled: (nodes) => new nodes.BundleGroup().add(wall(SEE_THROUGH)),
  // With a clear pane before it, for which the scene is drawn again.
  opaqueBundle: (nodes) =>
    new THREE.Group().add(
      new nodes.BundleGroup().add(wall({ color: 0 })),
      wall({ ...SEE_THROUGH, opacity: 0 }).translateZ(1),
    ),
  besideFlatVolume: () =>
    wall({ color: 0 }).add(
      Object.assign(new BrumeVolume(), {
        matrixAutoUpdate: false,
        matrix: new THREE.Matrix4().makeScale(1, 0, 1),
      }),
    ),
};

/** What each shows at a distance of 7, in the third frame. */
export async function atSeven(kind, names) {
  const rig = await rigFor(kind);
  const air = await rig.create(new THREE.Scene(), FOG, ahead());
  const shown = {};
  for (const name of names) {
    air.scene.clear().add(OBJECTS[name](kind !== 'webgl' && (await import('three/webgpu'))).translateZ(-7));
    for (let frame = 0; frame < 3; frame++) shown[name] = middleOf(await rig.picture(air));
  }
  return shown;
}

export async function mirrorRenders() {
  const rig = await rigFor('webgl');
  const mirror = new Reflector(new THREE.PlaneGeometry(), { textureWidth: 8, textureHeight: 8 });
  const air = await rig.create(
    new THREE.Scene().add(mirror.translateZ(-9), OBJECTS.sprite().translateZ(-7)),
    FOG,
    ahead(),
  );
  let count = 0;
  air.scene.onBeforeRender = (_renderer, _scene, camera) => (count += camera !== air.camera);
  for (let frame = 0; frame < 3; frame++) await rig.picture(air);
  return count;
}

/** A screen scaled to 125 %, on which the composer's size has a fraction. Then the pass is disposed of. */
export async function fractionalSize() {
  const { renderer, create } = await rigFor('webgl');
  const air = await create(new THREE.Scene().add(wall({ color: 0 }).translateZ(-7)), FOG, ahead());
  renderer.setPixelRatio(1.25);
  renderer.setSize(131, 73);
  const composer = new EffectComposer(renderer);
  composer.addPass(new RenderPass(air.scene, air.camera));
  composer.addPass(air);
  const gl = renderer.getContext();
  const made = [];
  for (const kind of ['Framebuffer', 'Texture', 'Sampler']) {
    const create = gl[`create${kind}`].bind(gl);
    gl[`create${kind}`] = () => made[made.push([kind, create()]) - 1][1];
  }
  for (let frame = 0; frame < 4; frame++) composer.render();
  const calls = costlyCalls(() => composer.render());
  const pixel = new Uint8Array(4);
  gl.readPixels(80, 45, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  air.dispose();
  composer.dispose();
  return {
    code: pixel[0],
    calls,
    left: made.filter(([kind, object]) => gl[`is${kind}`](object)).map(([kind]) => kind),
  };
}

/** A lit white wall, with shadows on, in the third frame. */
export async function litWall(kind) {
  const rig = await rigFor(kind);
  const sun = Object.assign(new THREE.DirectionalLight(0xffffff, Math.PI), { castShadow: true });
  sun.position.set(0, 0, 1);
  const lit = new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshLambertMaterial({ color: 0xffffff }));
  const scene = new THREE.Scene().add(sun, Object.assign(lit.translateZ(-7), { receiveShadow: true }));
  const air = await rig.create(scene, { fog: { density: 0.1, color: [0, 0, 0] } }, ahead());
  await rig.picture(air);
  await rig.picture(air);
  return middleOf(await rig.picture(air));
}

/** The middle of an empty, transparent canvas, whose air ends at 10, as colour and alpha that are not premultiplied. */
export async function overPage(kind) {
  const { renderer, create } = await rigFor(kind, { alpha: true });
  const camera = Object.assign(ahead(), { far: 10 });
  camera.updateProjectionMatrix();
  const air = await create(new THREE.Scene(), { fog: { density: 0.1, color: '#4080C0' } }, camera);
  air.render(renderer);
  const copy = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d');
  copy.drawImage(renderer.domElement, 0, 0);
  return [...copy.getImageData(WIDTH / 2, HEIGHT / 2, 1, 1).data];
}
