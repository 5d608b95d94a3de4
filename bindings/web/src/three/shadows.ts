// Describes the shadow maps that three.js has drawn for its surfaces.
import {
  type Camera,
  type LightShadow,
  Matrix4,
  type Texture,
  Vector3,
  type Vector4,
  WebGPUCoordinateSystem,
} from 'three';
import { BrumeError } from '../error.js';
import type { ClipRange, ShadowMap } from '../frame.js';
import type { Host } from './host.js';

/** How three.js aims each face of a cube map, as forward and up. */
const FACES = {
  webgl: ['+x-y', '-x-y', '+y+z', '-y-z', '+z-y', '-z-y'].map(axesOf),
  webgpu: ['-x+y', '+x+y', '+y-z', '-y+z', '+z+y', '-z+y'].map(axesOf),
};

function axesOf(names: string): { forward: Vector3; up: Vector3 } {
  const axis = (at: number) =>
    new Vector3().setComponent('xyz'.indexOf(names.charAt(at + 1)), names[at] === '+' ? 1 : -1);
  return { forward: axis(0), up: axis(2) };
}

const ORIGIN = new Vector3();
const view = new Matrix4();

export const clipRangeOf = (camera: Camera): ClipRange =>
  camera.coordinateSystem === WebGPUCoordinateSystem || camera.reversedDepth
    ? 'zero-to-one'
    : 'minus-one-to-one';

export function setProjection(map: ShadowMap, camera: Camera): void {
  map.kind = camera.reversedDepth ? 'reversed' : 'device';
  map.clipRange = clipRangeOf(camera);
}

/** What three.js's own types leave out. */
type Shadow = LightShadow<Camera> & {
  isPointLightShadow?: boolean;
  getCamera(index: number): Camera;
  getViewport(index: number): Vector4;
};

/** The maps of one light, which are kept and filled again. */
export class ShadowMaps {
  readonly list: ShadowMap[] = [];
  readonly #matrices: Matrix4[] = [];
  readonly #rectangles: number[][] = [];

  update(given: LightShadow<Camera> | null, host: Host): void {
    const shadow = given as Shadow | null;
    const depth = shadow?.map?.depthTexture;
    const texture = depth && host.nativeOf(depth as Texture);
    if (!shadow?.map || !texture) {
      this.list.length = 0;
      return;
    }
    const count = shadow.isPointLightShadow ? 6 : shadow.getViewportCount();
    for (let i = 0; i < count; i++) {
      const camera = shadow.isPointLightShadow ? shadow.camera : shadow.getCamera(i);
      if (host.hasLogarithmicDepth && 'isPerspectiveCamera' in camera)
        throw new BrumeError(
          "Brume cannot read a lamp's shadows with logarithmicDepthBuffer: use reversedDepthBuffer",
        );
      const map = this.#mapAt(i);
      map.texture = texture;
      map.width = shadow.map.width;
      map.height = shadow.map.height;
      setProjection(map, camera);
      map.layer = shadow.isPointLightShadow ? i : undefined;
      map.rectangle = count > 1 && !shadow.isPointLightShadow ? this.#tile(shadow, i, host) : undefined;
      this.#matrices[i]?.multiplyMatrices(
        camera.projectionMatrix,
        shadow.isPointLightShadow ? faceView(camera, i, host) : camera.matrixWorldInverse,
      );
    }
    this.list.length = count;
  }

  #mapAt(index: number): ShadowMap {
    this.#matrices[index] ??= new Matrix4();
    this.list[index] ??= {
      width: 1,
      height: 1,
      matrix: this.#matrices[index].elements,
      clipRange: 'zero-to-one',
    };
    return this.list[index];
  }

  /** A cascade's place in its atlas. three.js counts from the bottom. */
  #tile(shadow: Shadow, index: number, host: Host): number[] {
    const { x, y, z, w } = shadow.getViewport(index);
    const { width, height } = shadow.mapSize;
    this.#rectangles[index] ??= [0, 0, 0, 0];
    const tile = this.#rectangles[index];
    tile[0] = Math.round(width * x);
    tile[1] = Math.round(height * (host.isWebGPU ? shadow.getFrameExtents().y - y - w : y));
    tile[2] = Math.round(width * z);
    tile[3] = Math.round(height * w);
    return tile;
  }
}

function faceView(camera: Camera, face: number, host: Host): Matrix4 {
  const { forward, up } = (host.isWebGPU ? FACES.webgpu : FACES.webgl)[face] as ReturnType<typeof axesOf>;
  return view.identity().lookAt(ORIGIN, forward, up).setPosition(camera.position).invert();
}
