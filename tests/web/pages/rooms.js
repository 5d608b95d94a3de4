// Daylight in lit air. The walls are black, so all the light in a picture is the air's.
import * as THREE from 'three';
import { costlyCalls } from './measures.js';
import { loseAndRestore, nextFrame, rigFor } from './stage.js';

const meanOf = (pixels) =>
  pixels.reduce((sum, value, i) => sum + (i % 4 === 1 ? value : 0), 0) / (pixels.length / 4);

/** Four instanced walls and a roof, 16 across and 6 high, round the camera. */
function roomScene() {
  const material = new THREE.MeshLambertMaterial({ color: 0 });
  const walls = new THREE.InstancedMesh(new THREE.BoxGeometry(16, 6, 0.2).translate(0, 3, 8), material, 4);
  for (let i = 0; i < 4; i++) walls.setMatrixAt(i, new THREE.Matrix4().makeRotationY((i * Math.PI) / 2));
  const roof = new THREE.Mesh(new THREE.BoxGeometry(16, 0.2, 16).translate(0, 6, 0), material);
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(16, 16).rotateX(-Math.PI / 2), material);
  walls.castShadow = roof.castShadow = true;
  const scene = new THREE.Scene().add(walls, roof, floor);
  return { scene: Object.assign(scene, { background: new THREE.Color(0xffffff) }), walls, roof, floor };
}

export async function daylight(kind, settings) {
  const rig = await rigFor(kind, settings);
  const { scene, walls, roof, floor } = roomScene();
  const camera = new THREE.PerspectiveCamera(30, 16 / 9, 0.1, 100).translateY(2).translateZ(5);
  const air = await rig.create(scene, { fog: { density: 0.03, top: 12 }, beams: true }, camera);
  const light = async () => meanOf(await rig.picture(air));
  /** Of the light in the same picture when no mesh blocks daylight. */
  async function share() {
    const blocked = await light();
    walls.userData.brume = roof.castShadow = false;
    const open = await light();
    walls.userData.brume = roof.castShadow = true;
    await light();
    return blocked / open;
  }
  const found = { closed: await light() };
  await nextFrame();
  // The sky maps' stand-ins have no callback, so only the renderer can count their draws.
  let draws = 0;
  const { render } = rig.renderer;
  rig.renderer.render = function (drawn, from) {
    draws += Number(drawn.children.some((child) => child.geometry === roof.geometry));
    return render.call(this, drawn, from);
  };
  Object.assign(found, { calls: costlyCalls(() => rig.draw(air)), draws });
  if (kind === 'webgl') {
    await loseAndRestore(rig.renderer);
    found.closed += await light();
  }
  // A train's carriage: the room and the camera travel together.
  for (let i = 0; i < 4; i++) {
    for (const part of [walls, roof, floor, camera]) part.position.z -= 0.4;
    found.travelling = Math.max(found.travelling ?? 0, await light());
  }
  roof.material = Object.assign(roof.material.clone(), { transparent: true });
  found.yard = await share();
  roof.material = walls.material;
  await light();
  for (let i = 0; i < 4; i++) walls.setMatrixAt(i, new THREE.Matrix4().makeScale(0, 0, 0));
  walls.instanceMatrix.needsUpdate = true;
  found.porch = await share();
  return found;
}
