// Builds a three.js scene from a scene file's solids, lights and volumes. Brume then finds it all by itself.
import { BrumeVolume, type Color as Keys } from 'brume/three';
import {
  BoxGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  DataTexture,
  DirectionalLight,
  EquirectangularReflectionMapping,
  Euler,
  HemisphereLight,
  InstancedMesh,
  MathUtils,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  PlaneGeometry,
  PointLight,
  Quaternion,
  Scene,
  SphereGeometry,
  SpotLight,
  Vector3,
} from 'three';
import type { Lamp, Solid, Triple } from './document.js';
import type { Example } from './scenes.js';

/** Each fills the cube of side 1. A plane is endless. */
const SHAPES = {
  box: new BoxGeometry(),
  sphere: new SphereGeometry(0.5, 24, 16),
  cylinder: new CylinderGeometry(0.5, 0.5, 1, 24),
  cone: new ConeGeometry(0.5, 1, 16),
  plane: new PlaneGeometry(4000, 4000, 16, 16).rotateX(-Math.PI / 2),
};

export const colorOf = (color: Keys = [0.8, 0.8, 0.8]): Color =>
  typeof color !== 'object' ? new Color(color) : new Color().fromArray(color);

function matrixOf({ position, rotation = [0, 0, 0], scale = [1, 1, 1] }: Solid): Matrix4 {
  const turn = new Euler(...(rotation.map(MathUtils.degToRad) as Triple), 'ZYX');
  return new Matrix4().compose(
    new Vector3(...position),
    new Quaternion().setFromEuler(turn),
    new Vector3(...scale),
  );
}

/** Solids that differ only in place and colour. */
function meshOf(solids: Solid[]): InstancedMesh {
  const [{ type, material, opacity = 1, shadows }] = solids as [Solid];
  const surface = new (material ? MeshBasicMaterial : MeshLambertMaterial)({
    opacity,
    transparent: opacity < 1,
  });
  const mesh = new InstancedMesh(SHAPES[type as keyof typeof SHAPES], surface, solids.length);
  for (const [i, solid] of solids.entries()) {
    mesh.setMatrixAt(i, matrixOf(solid));
    mesh.setColorAt(i, colorOf(solid.color));
  }
  mesh.castShadow = shadows !== false && type !== 'plane';
  mesh.receiveShadow = true;
  return mesh;
}

function lightOf(lamp: Lamp, radius: number, hasModel: boolean): DirectionalLight | SpotLight | PointLight {
  const { color, intensity, cone = 30, penumbra = 0.2 } = lamp;
  const light =
    lamp.type === 'sun'
      ? new DirectionalLight(colorOf(color), intensity)
      : lamp.type === 'spot'
        ? new SpotLight(colorOf(color), intensity, 0, MathUtils.degToRad(cone / 2), penumbra)
        : new PointLight(colorOf(color), intensity);
  light.castShadow = lamp.shadows !== false;
  light.userData.brume = { glow: lamp.glow, radius: lamp.radius };
  light.shadow.mapSize.setScalar(lamp.type === 'sun' ? 2048 : 512);
  // A model's sheets may be two-sided, and then shadow themselves.
  light.shadow.normalBias = radius / 1000;
  light.shadow.bias = hasModel ? -0.001 : 0;
  Object.assign(light.shadow.camera, { near: 0.3, far: 3 * radius });
  if (lamp.type === 'sun')
    Object.assign(light.shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius });
  return light;
}

/** A model may be of metal, which shows an environment and no ambient light. */
function evenSky({ r, g, b }: Color): DataTexture {
  const texels = Uint8Array.from({ length: 4 * 64 * 32 }, (_, i) => 255 * ([r, g, b][i % 4] ?? 1));
  return Object.assign(new DataTexture(texels, 64, 32), {
    mapping: EquirectangularReflectionMapping,
    needsUpdate: true,
  });
}

export class World {
  readonly scene = new Scene();
  readonly #lights: ReturnType<typeof lightOf>[];

  constructor(
    readonly example: Example,
    model?: Object3D,
  ) {
    const { document, radius } = example;
    const groups = new Map<string, Solid[]>();
    for (const solid of document.objects) {
      const key = [solid.type, solid.material, solid.opacity, solid.shadows].join();
      if (solid.type === 'model') model?.applyMatrix4(matrixOf(solid));
      else groups.set(key, [...(groups.get(key) ?? []), solid]);
    }
    this.#lights = document.lights.map((lamp) => lightOf(lamp, radius, model !== undefined));
    const ambient = colorOf(document.ambient);
    this.scene.add(
      ...[...groups.values()].map(meshOf),
      ...this.#lights.flatMap((light) => ('target' in light ? [light, light.target] : [light])),
      ...(document.volumes ?? []).map((keys) => new BrumeVolume(keys)),
      ...(model ? [model] : []),
    );
    if (model) this.scene.environment = evenSky(ambient);
    else this.scene.add(new HemisphereLight(ambient, ambient.clone().multiplyScalar(0.4), Math.PI));
    this.scene.background = colorOf(document.background);
    this.aimLights();
  }

  aimLights(): void {
    const { document, radius } = this.example;
    for (const [i, light] of this.#lights.entries()) {
      const { position, direction = [0, -1, 0] } = document.lights[i] as Lamp;
      if (position) light.position.set(...position);
      else light.position.set(...direction).setLength(-1.5 * radius);
      if ('target' in light) light.target.position.set(...direction).add(light.position);
    }
  }

  dispose(): void {
    this.scene.environment?.dispose();
    for (const light of this.#lights) light.dispose();
    this.scene.traverse((object) => {
      if (object instanceof InstancedMesh) object.dispose();
      else if (object instanceof Mesh) object.geometry.dispose();
      for (const material of object instanceof Mesh ? [object.material].flat() : []) {
        for (const value of Object.values(material) as { isTexture?: boolean; dispose(): void }[])
          if (value?.isTexture) value.dispose();
        material.dispose();
      }
    });
  }
}
