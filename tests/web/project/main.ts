// An ordinary scene: a low sun behind a fence. Brume takes the three lines that are marked.
import { BrumePass } from 'brume/three'; // 1
import * as THREE from 'three';

const renderer = new THREE.WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });
renderer.setSize(320, 180);
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);

const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(50, 16 / 9, 0.1, 100);
camera.position.set(0, 1.5, 5);

const sun = new THREE.DirectionalLight(0xffe0b0, 3);
sun.position.set(2, 5, -8);
sun.castShadow = !location.search;
scene.add(sun, new THREE.AmbientLight(0x8090b0, 0.3));

const material = new THREE.MeshStandardMaterial({ color: 0x000000 });
const ground = new THREE.Mesh(new THREE.PlaneGeometry(100, 100).rotateX(-Math.PI / 2), material);
ground.receiveShadow = true;
scene.add(ground);
for (let x = -4; x <= 4; x += 2) {
  const board = new THREE.Mesh(new THREE.BoxGeometry(0.8, 3, 0.1), material);
  board.position.set(x, 1.5, -2);
  board.castShadow = true;
  scene.add(board);
}

const air = await BrumePass.create(scene, camera, { fog: 'ground-mist', beams: true }); // 2
air.render(renderer); // 3, in place of renderer.render(scene, camera)
document.title = air.error?.message ?? 'drawn';
