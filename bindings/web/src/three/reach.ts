import {
  BackSide,
  type Box3,
  type Camera,
  type InstancedMesh,
  type Material,
  type Mesh,
  type Object3D,
  Vector3,
} from 'three';

/** An instanced or batched mesh has a box of its own, round all that it draws. */
export function localBoxOf(mesh: Mesh): Box3 {
  const owner = 'boundingBox' in mesh ? (mesh as InstancedMesh) : mesh.geometry;
  if (!owner.boundingBox) owner.computeBoundingBox();
  return owner.boundingBox as Box3;
}

/**
 * R, the distance that presets scale by, as three.js's cameras have no target: the median distance
 * of the meshes. Undefined if there are none.
 */
export function measureReach(scene: Object3D, camera: Camera): number | undefined {
  const eye = new Vector3().setFromMatrixPosition(camera.matrixWorld);
  const distances: number[] = [];
  scene.traverseVisible((object) => {
    const mesh = object as Mesh;
    // A mesh that is seen from within is likely to be a sky.
    if (!mesh.isMesh || (mesh.material as Material).side === BackSide) return;
    const box = localBoxOf(mesh).clone().applyMatrix4(mesh.matrixWorld);
    if (box.isEmpty()) return;
    // From inside a building, its middle is no guide. A ground's width is none either, so take the least.
    const { x, y, z } = box.getSize(new Vector3());
    const distance = Math.hypot(eye.distanceTo(box.getCenter(new Vector3())), Math.min(x, y, z));
    if (distance > 0 && Number.isFinite(distance)) distances.push(distance);
  });
  return distances.sort((a, b) => a - b)[(distances.length - 1) >> 1];
}
