// BrumePass among other passes, and when things go wrong.
import { BrumePass, BrumeVolume } from 'brume/three';
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutlinePass } from 'three/addons/postprocessing/OutlinePass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { ShaderPass } from 'three/addons/postprocessing/ShaderPass.js';
import { CopyShader } from 'three/addons/shaders/CopyShader.js';
import { codesApart, costlyCalls } from './measures.js';
import { aimed, cast, HEIGHT, viewCamera, WIDTH } from './shots.js';
import { LIGHTS, loseAndRestore, rigFor, sceneWith, upright } from './stage.js';
import { expected, nearerOf, paneAt } from './three.js';

/** It compiles in a moment, and shows any fault of depth or order. */
const PLAIN = { fog: { density: 0.1, height_falloff: 0.3, color: '#8090A0' } };
const glass = () => new THREE.MeshBasicMaterial({ color: 0, opacity: 0.5, transparent: true });

async function behindGlass(shade) {
  const depth = nearerOf(5);
  const [behind, pane] = [await expected(PLAIN, {}, undefined, shade), await expected(PLAIN, {}, depth)];
  const scene = cast(viewCamera(), WIDTH, HEIGHT).data;
  return behind.map((value, i) => (depth.data[i >> 2] < scene[i >> 2] ? (value + pane[i]) / 2 : value));
}

function copyPass(change = '') {
  const pass = new ShaderPass(CopyShader);
  pass.material.fragmentShader = CopyShader.fragmentShader.replace(/}\s*$/, `${change} }`);
  return pass;
}

/** A composer of these passes, and a function that draws a frame with it and reads that. */
function composed({ renderer, target, read }, ...passes) {
  const composer = Object.assign(new EffectComposer(renderer), { renderToScreen: false });
  for (const pass of passes) composer.addPass(pass);
  function picture() {
    composer.render();
    copyPass().render(renderer, target, composer.readBuffer);
    renderer.setRenderTarget(null);
    return read();
  }
  return { composer, picture };
}

/** Two effects come between the RenderPass and Brume, and clear the depth. They make every surface grey. */
export async function afterEffects() {
  const rig = await rigFor('webgl');
  const air = await rig.create(sceneWith(), PLAIN);
  const drawn = new RenderPass(air.scene, air.camera);
  const { composer, picture } = composed(rig, drawn, copyPass('gl_FragColor.rgb += 0.25;'), copyPass(), air);
  const first = await picture();
  drawn.scene = air.scene = sceneWith().add(paneAt(air.camera, 5, glass()));
  const replaced = await picture();
  const steady = await picture();
  const calls = costlyCalls(() => composer.render());
  composer.setSize(2 * WIDTH, HEIGHT);
  composer.render();
  composer.setSize(WIDTH, HEIGHT);
  const resized = await picture();
  air.enabled = false;
  const off = await picture();
  const truth = await behindGlass(0.25);
  return {
    first: codesApart(first, await expected(PLAIN, {}, undefined, 0.25)),
    replaced: codesApart(replaced, truth),
    steady: codesApart(steady, truth),
    resized: codesApart(resized, truth),
    off: codesApart(off, new Float32Array(off.length).fill(0.25)),
    calls,
  };
}

/** With no effects to keep, even the first frame gives glass the air at its own depth. */
export async function firstFrameOfGlass() {
  const rig = await rigFor('webgl');
  const air = await rig.create(sceneWith(), PLAIN);
  air.scene.add(paneAt(air.camera, 5, glass()));
  const { picture } = composed(rig, new RenderPass(air.scene, air.camera), air);
  return codesApart(await picture(), await behindGlass(0));
}

/** The outline, which here adds no light, draws the scene again with all but one pillar hidden. */
export async function afterOutline() {
  const rig = await rigFor('webgl');
  const scene = sceneWith(LIGHTS.sun());
  const air = await rig.create(scene, { ...PLAIN, beams: true });
  const alone = await rig.picture(air);
  const outline = new OutlinePass(new THREE.Vector2(WIDTH, HEIGHT), scene, air.camera, [scene.children[2]]);
  outline.edgeStrength = 0;
  const { composer, picture } = composed(rig, new RenderPass(scene, air.camera), outline, air);
  for (let frame = 0; frame < 2; frame++) composer.render();
  return { codes: codesApart(await picture(), alone), autoUpdate: rig.renderer.shadowMap.autoUpdate };
}

export async function camera(kind, settings, isOrthographic) {
  const rig = await rigFor(kind, settings);
  const make = () =>
    isOrthographic
      ? aimed(new THREE.OrthographicCamera(-8, 8, 4.5, -4.5, 0.5, 100), [1, 6, 9], [0, 2, -3])
      : viewCamera();
  const own = make();
  const view = {
    view: own.matrixWorldInverse.elements,
    projection: own.projectionMatrix.elements,
    clipRange: 'minus-one-to-one',
  };
  const scene = sceneWith();
  const air = await rig.create(scene, PLAIN, make());
  await rig.picture(air);
  const depth = cast(own, WIDTH, HEIGHT);
  const opaque = codesApart(await rig.picture(air), await expected(PLAIN, { camera: view }, depth));
  const pane = paneAt(own, 5, Object.assign(glass(), { opacity: 1 }));
  scene.add(Object.assign(pane, { geometry: pane.geometry.scale(2, 2, 2) }));
  const z = (new THREE.Vector3(0, 0, -5).applyMatrix4(own.projectionMatrix).z + 1) / 2;
  const truth = await expected(
    PLAIN,
    { camera: view },
    { ...depth, data: depth.data.map((value) => Math.min(value, z)) },
  );
  return { opaque, pane: codesApart(await rig.picture(air), truth) };
}

export async function sky(kind) {
  const rig = await rigFor(kind);
  const scene = sceneWith(new THREE.AmbientLight(0xffffff, 0.1 * Math.PI));
  scene.children.at(-1).castShadow = false;
  scene.add(new THREE.HemisphereLight(new THREE.Color(0, 0.2, 0), 0xff0000, Math.PI));
  const texels = Uint8Array.from({ length: 4 * 128 * 64 }, (_, i) => [0, 0, 255, 255][i % 4]);
  scene.environment = Object.assign(new THREE.DataTexture(texels, 128, 64), {
    mapping: THREE.EquirectangularReflectionMapping,
    needsUpdate: true,
  });
  scene.environmentIntensity = 0.5;
  scene.background = new THREE.Color(0.4, 0.1, 0.1);
  const air = await rig.create(scene, PLAIN);
  for (let frame = 0; frame < 3; frame++) await rig.picture(air);
  return [...air.frame.sky];
}

export async function lostContext() {
  const rig = await rigFor('webgl');
  const scene = sceneWith();
  const air = await rig.create(scene, PLAIN);
  scene.add(paneAt(air.camera, 5, glass()));
  const before = await rig.picture(air);
  await loseAndRestore(rig.renderer, () => rig.draw(air));
  return {
    again: codesApart(await rig.picture(air), before),
    truth: codesApart(before, await behindGlass(0)),
    error: air.error?.message,
  };
}

/** three.js needs a new renderer for a new device. */
export async function lostDevice() {
  const [first, second] = [await rigFor('webgpu'), await rigFor('webgpu')];
  const scene = sceneWith();
  const air = await first.create(scene, PLAIN);
  scene.add(paneAt(air.camera, 5, glass()));
  const before = await first.picture(air);
  first.renderer.backend.device.destroy();
  await first.renderer.backend.device.lost;
  first.draw(air);
  return {
    again: codesApart(await second.picture(air), before),
    truth: codesApart(before, await behindGlass(0)),
    error: air.error?.message,
  };
}

function cornerOf(renderer) {
  const gl = renderer.getContext();
  const pixels = new Uint8Array(4 * WIDTH * HEIGHT);
  gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return [...upright(pixels).subarray(0, 3)];
}

/** The top left pixel is the background, which is green with no air. */
export async function missingFloats(usesComposer) {
  const context = document.createElement('canvas').getContext('webgl2');
  const { getExtension } = WebGL2RenderingContext.prototype;
  context.getExtension = (name) =>
    /color_buffer|float_blend/.test(name) ? null : getExtension.call(context, name);
  const { renderer, create } = await rigFor('webgl', { canvas: context.canvas, context });
  const air = await create(Object.assign(sceneWith(), { background: new THREE.Color(0, 1, 0) }), PLAIN);
  const messages = [];
  air.onError = (error) => messages.push(error.message);
  const composer = new EffectComposer(renderer);
  composer.addPass(air);
  for (let frame = 0; frame < 3; frame++) usesComposer ? composer.render() : air.render(renderer);
  return { messages, pixel: cornerOf(renderer) };
}

export async function badVolume(kind) {
  const rig = await rigFor(kind);
  const volume = new BrumeVolume({ densty: 1 });
  const scene = Object.assign(sceneWith().add(volume), { background: new THREE.Color(0, 1, 0) });
  const air = await rig.create(scene, PLAIN);
  const messages = [];
  air.onError = (error) => messages.push(error.message);
  await rig.picture(air);
  const without = [...(await rig.picture(air)).subarray(0, 3)];
  scene.remove(volume);
  const mended = [...(await rig.picture(air)).subarray(0, 3)];
  return { messages, without, mended, error: air.error };
}

export async function wrongRenderer() {
  const { renderer } = await rigFor('webgpu');
  const air = await BrumePass.create(sceneWith(), viewCamera(), PLAIN);
  air.onError = () => {};
  air.render(renderer);
  return air.error.message;
}

/** The RenderPass clears to the renderer's colour, with no background to set that again. */
export async function clearColor() {
  const { renderer, create } = await rigFor('webgl');
  const scene = Object.assign(sceneWith(), { background: null });
  renderer.setClearColor(0x00ff00);
  const air = await create(scene, {});
  const composer = new EffectComposer(renderer);
  composer.addPass(new RenderPass(scene, air.camera));
  composer.addPass(air);
  composer.renderToScreen = false;
  for (let frame = 0; frame < 3; frame++) composer.render();
  copyPass().render(renderer, null, composer.readBuffer);
  return cornerOf(renderer);
}

/** The canvas with no air, beside three.js's own render of an unlit wall. */
export async function toneMapping(kind, antialias) {
  const { renderer, create } = await rigFor(kind, { antialias });
  Object.assign(renderer, { toneMapping: THREE.ACESFilmicToneMapping, toneMappingExposure: 0.7 });
  const air = await create(new THREE.Scene(), {});
  air.scene.add(paneAt(air.camera, 5, new THREE.MeshBasicMaterial({ color: new THREE.Color(0.1, 0.5, 2) })));
  const copy = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d', { willReadFrequently: true });
  return [() => air.render(renderer), () => renderer.render(air.scene, air.camera)].map((draw) => {
    draw();
    copy.drawImage(renderer.domElement, 0, 0);
    return [...copy.getImageData(80, 45, 1, 1).data];
  });
}
