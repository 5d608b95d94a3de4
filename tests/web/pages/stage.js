// The scene of shots.js in three.js, under each renderer. Its surfaces are black, so a picture is the air's light.
import { BrumeNodePass, BrumePass } from 'brume/three';
import * as THREE from 'three';
import { BOXES, HEIGHT, spot, viewCamera, WIDTH } from './shots.js';

export const LIGHTS = {
  sun() {
    const light = new THREE.DirectionalLight(new THREE.Color(1, 0.9, 0.7), 3);
    light.position.set(-6, 7.5, -15);
    light.shadow.mapSize.set(192, 192);
    Object.assign(light.shadow.camera, { left: -10, right: 10, top: 10, bottom: -10, near: 1, far: 40 });
    return light;
  },
  spot() {
    const light = new THREE.SpotLight(0xffffff, 150, 0, THREE.MathUtils.degToRad(25), 0.2);
    light.position.set(3, 5, -8);
    light.shadow.mapSize.set(96, 96);
    light.shadow.camera.far = 40;
    // As an image does, the canvas starts at the top.
    const canvas = Object.assign(document.createElement('canvas'), { width: 8, height: 8 });
    const codes = Uint8ClampedArray.from(spot().cookie.data, (value) => (value === 1 ? 255 : 137));
    canvas.getContext('2d').putImageData(new ImageData(codes, 8), 0, 0);
    light.map = Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: THREE.SRGBColorSpace });
    return light;
  },
  point() {
    const light = new THREE.PointLight(new THREE.Color(1, 0.5, 0.2), 30);
    light.position.set(-1.2, 3, -4.6);
    light.shadow.mapSize.set(64, 64);
    Object.assign(light.shadow.camera, { near: 0.1, far: 40 });
    return light;
  },
};

export function sceneWith(...lights) {
  const scene = new THREE.Scene();
  const material = new THREE.MeshLambertMaterial({ color: 0, shadowSide: THREE.FrontSide });
  for (const box of BOXES) {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry(...box.getSize(new THREE.Vector3())), material);
    box.getCenter(mesh.position);
    mesh.castShadow = mesh.receiveShadow = true;
    scene.add(mesh);
  }
  for (const light of lights) scene.add(Object.assign(light, { castShadow: true }));
  scene.background = new THREE.Color(0);
  return scene;
}

export const nextFrame = () => new Promise(requestAnimationFrame);

/** `meanwhile` is called before and after the browser says that the context is lost. */
export async function loseAndRestore(renderer, meanwhile) {
  const event = (name) =>
    new Promise((done) => renderer.domElement.addEventListener(name, done, { once: true }));
  const lost = event('webglcontextlost');
  renderer.forceContextLoss();
  meanwhile?.();
  await lost;
  meanwhile?.();
  await nextFrame();
  const restored = event('webglcontextrestored');
  renderer.forceContextRestore();
  await restored;
}

export function upright(pixels, width = WIDTH) {
  const row = 4 * width;
  return pixels.map((_, i) => pixels[pixels.length - row * (1 + Math.floor(i / row)) + (i % row)]);
}

/** `kind` is webgl, or for WebGPURenderer webgpu or fallback. */
export async function rigFor(kind, settings = {}) {
  const nodes = kind === 'webgl' ? null : await import('three/webgpu');
  const renderer = nodes
    ? new nodes.WebGPURenderer({ forceWebGL: kind === 'fallback', ...settings })
    : new THREE.WebGLRenderer(settings);
  await renderer.init?.();
  if (kind === 'webgpu' && !renderer.backend.isWebGPUBackend) throw new Error('this browser has no WebGPU');
  renderer.setSize(WIDTH, HEIGHT);
  renderer.shadowMap.enabled = true;
  const target = new THREE.WebGLRenderTarget(WIDTH, HEIGHT, { type: THREE.FloatType });
  const pipelines = new Map();

  function draw(air) {
    renderer.setRenderTarget(target);
    if (!nodes) return air.render(renderer);
    if (!pipelines.has(air))
      pipelines.set(
        air,
        Object.assign(new nodes.RenderPipeline(renderer, air.output), { outputColorTransform: false }),
      );
    return pipelines.get(air).render();
  }

  async function read() {
    const empty = nodes ? undefined : new Float32Array(4 * WIDTH * HEIGHT);
    const pixels = await renderer.readRenderTargetPixelsAsync(target, 0, 0, WIDTH, HEIGHT, empty);
    return kind === 'webgpu' ? pixels : upright(pixels);
  }

  async function picture(air) {
    await nextFrame();
    draw(air);
    return read();
  }

  async function create(scene, options, camera = viewCamera()) {
    const air = await (nodes ? BrumeNodePass : BrumePass).create(scene, camera, options);
    return Object.assign(air, { time: 2, targetDistance: 10 });
  }
  return { renderer, target, create, draw, read, picture };
}
