// The light from above, which lights the air: the radiance of a white surface that faces up.
import {
  type AmbientLight,
  Color,
  FloatType,
  type HemisphereLight,
  type Light,
  type LightProbe,
  Mesh,
  MeshPhysicalMaterial,
  Object3D,
  OrthographicCamera,
  PlaneGeometry,
  Scene,
  type Texture,
  UVMapping,
  Vector3,
  WebGLRenderTarget,
} from 'three';

const [direction, irradiance, mixed] = [new Vector3(), new Vector3(), new Color()];

/** Adds a light's share to `sky`, if it is one that comes from all around. */
export function addAmbient(sky: Color, light: Light): void {
  const up = Object3D.DEFAULT_UP;
  if ((light as AmbientLight).isAmbientLight) {
    mixed.copy(light.color);
  } else if ((light as HemisphereLight).isHemisphereLight) {
    const share = 0.5 + 0.5 * direction.setFromMatrixPosition(light.matrixWorld).normalize().dot(up);
    mixed.lerpColors((light as HemisphereLight).groundColor, light.color, share);
  } else if ((light as LightProbe).isLightProbe) {
    mixed.setFromVector3((light as LightProbe).sh.getIrradianceAt(up, irradiance).clampScalar(0, 1e12));
  } else {
    return;
  }
  sky.add(mixed.multiplyScalar(light.intensity / Math.PI));
}

/** A map may be on the GPU alone. So a white card is drawn under it and read back, once for each map. */
export class EnvironmentProbe {
  readonly radiance = new Color(0, 0, 0);
  intensity = 1;
  readonly scene = new Scene();
  readonly camera = new OrthographicCamera(-1, 1, 1, -1, 0, 2);
  readonly target = new WebGLRenderTarget(1, 1, { type: FloatType });
  readonly #card = new Mesh(
    new PlaneGeometry(4, 4),
    new MeshPhysicalMaterial({ roughness: 1, specularIntensity: 0 }),
  );
  #version = -1;

  constructor() {
    this.#card.lookAt(Object3D.DEFAULT_UP);
    this.camera.position.z = 1;
    this.scene.add(this.#card.add(this.camera));
  }

  /** Whether the card must be drawn, and its colour given to `radiance`. */
  follow(scene: Scene): boolean {
    const background = scene.background as Texture | null;
    const environment =
      scene.environment ?? (background?.isTexture && background.mapping !== UVMapping ? background : null);
    this.intensity = scene.environment ? scene.environmentIntensity : scene.backgroundIntensity;
    const version = environment?.version ?? -1;
    if (environment === this.scene.environment && version === this.#version) return false;
    this.scene.environment = environment;
    this.#version = version;
    if (!environment) this.radiance.setScalar(0);
    return environment !== null;
  }

  take(pixel: ArrayLike<number>): void {
    this.radiance.fromArray(Array.from(pixel, (value) => (value >= 0 && value < 1e12 ? value : 0)));
  }

  dispose(): void {
    this.target.dispose();
    this.#card.geometry.dispose();
    this.#card.material.dispose();
  }
}
