// A mesh as the sky maps draw it. It shares the mesh's geometry, place and instances, but not its
// material, children or callbacks.
import {
  BackSide,
  Box3,
  type BufferAttribute,
  DoubleSide,
  type InstancedMesh,
  type Material,
  Matrix4,
  type Mesh,
  MeshBasicMaterial,
  Object3D,
} from 'three';
import { localBoxOf } from './reach.js';

/** What any kind of material may have. */
type Source = Material &
  Partial<
    Record<
      'transmission' | 'wireframe' | 'emissive' | 'displacementMap' | 'positionNode' | 'vertexShader',
      unknown
    >
  > &
  Partial<Pick<MeshBasicMaterial, 'map' | 'alphaMap'>>;

const isOpaque = (source: Source): boolean =>
  source.visible && !source.transparent && !source.transmission && !source.wireframe && !source.alphaHash;

/** Its surface is then not where its geometry is. */
const isReshaped = (source: Source): boolean =>
  Boolean(
    source.displacementMap || source.positionNode || source.vertexShader || source.clippingPlanes?.length,
  );

/** An unlit mesh that is seen from within is the sky itself. */
const isSky = (source: Source): boolean => source.side === BackSide && !source.emissive;

/** Returns whether that changed it. */
function follow(own: MeshBasicMaterial, source: Source | undefined): boolean {
  const visible = source !== undefined && isOpaque(source) && !isReshaped(source) && !isSky(source);
  const alphaTest = source?.alphaTest ?? 0;
  const map = (alphaTest > 0 && source?.map) || null;
  const alphaMap = (alphaTest > 0 && source?.alphaMap) || null;
  if (visible === own.visible && alphaTest === own.alphaTest && map === own.map && alphaMap === own.alphaMap)
    return false;
  Object.assign(own, { visible, alphaTest, map, alphaMap, needsUpdate: true });
  return true;
}

/** In 30 bits, which JavaScript need not box. */
const mixed = (hash: number, value: number): number => (Math.imul(hash, 1000003) + value) & 0x3fffffff;

/** A hash of what gives a mesh its shape. */
function versionOf({ geometry, instanceMatrix, count, morphTargetInfluences }: InstancedMesh): number {
  const positions = geometry.attributes.position as BufferAttribute | undefined;
  let hash = mixed(mixed(geometry.id, positions?.version ?? 0), geometry.index?.version ?? 0);
  hash = mixed(mixed(hash, geometry.drawRange.start), geometry.drawRange.count | 0);
  if (instanceMatrix) hash = mixed(mixed(hash, instanceMatrix.version), count);
  for (let i = 0; morphTargetInfluences && i < morphTargetInfluences.length; i++)
    hash = mixed(hash, (1024 * (morphTargetInfluences[i] as number)) | 0);
  return hash;
}

export class StandIn {
  readonly mesh: Mesh;
  /** In the world. The size is the diagonal of its own box, and so stays as it turns. */
  readonly box = new Box3();
  size = 0;
  isSolid = false;
  readonly #materials: MeshBasicMaterial[] = [];
  readonly #matrix = new Matrix4();
  #version = -1;

  constructor(readonly source: Mesh) {
    // A batch fills its list of draws in its class's callback.
    const { onBeforeRender, onAfterRender } = this.isBatch
      ? Object.getPrototypeOf(source)
      : Object3D.prototype;
    const own = { material: null, children: [], onBeforeRender, onAfterRender };
    const bounds = 'boundingBox' in source && { boundingBox: null, frustumCulled: false };
    this.mesh = Object.create(source, Object.getOwnPropertyDescriptors({ ...own, ...bounds }));
  }

  /** A batch does not say when its parts move or hide. */
  get isBatch(): boolean {
    return 'isBatchedMesh' in this.source;
  }

  /** Returns whether the mesh has moved, or changed its shape. */
  update(): boolean {
    const hasNewMaterial = this.#followMaterials();
    const { mesh, source } = this;
    const version = versionOf(source as InstancedMesh);
    if (version === this.#version && source.matrixWorld.equals(this.#matrix)) return hasNewMaterial;
    if (version !== this.#version && 'boundingBox' in mesh) mesh.boundingBox = null;
    this.#version = version;
    this.#matrix.copy(source.matrixWorld);
    const local = localBoxOf(mesh);
    this.box.copy(local).applyMatrix4(this.#matrix);
    this.size = Math.min(diagonalOf(local) * this.#matrix.getMaxScaleOnAxis(), diagonalOf(this.box));
    return true;
  }

  #followMaterials(): boolean {
    const given = this.source.material;
    const isList = Array.isArray(given);
    let isChanged = false;
    this.isSolid = false;
    for (let i = 0; i < Math.max(isList ? given.length : 1, this.#materials.length); i++) {
      this.#materials[i] ??= new MeshBasicMaterial({ side: DoubleSide, colorWrite: false, fog: false });
      const own = this.#materials[i] as MeshBasicMaterial;
      isChanged = follow(own, isList ? given[i] : given) || isChanged;
      this.isSolid ||= own.visible;
    }
    this.mesh.material = isList ? this.#materials : (this.#materials[0] as Material);
    return isChanged;
  }

  /** Frees what the renderer keeps for it. It can still be drawn again. */
  dispose(): void {
    for (const material of this.#materials) material.dispose();
  }
}

const diagonalOf = ({ min, max }: Box3): number => min.distanceTo(max);
