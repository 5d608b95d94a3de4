// Reads a three.js scene into a frame of Brume's, and applies its air. It serves both renderers.
import {
  type Camera,
  Color,
  MathUtils,
  type Mesh,
  Object3D,
  type Scene,
  type Texture,
  type Light as ThreeLight,
} from 'three';
import type { Brume } from '../brume.js';
import { BrumeError } from '../error.js';
import type { Depth, Frame, Image, Light, Placement, ShadowMap, Camera as View } from '../frame.js';
import type { FogKeys, Options, VolumesKeys } from '../keys.js';
import { checkOptions } from '../options.js';
import type { Host } from './host.js';
import { LightReader, typeOf } from './lights.js';
import { measureReach } from './reach.js';
import { clipRangeOf } from './shadows.js';
import { addAmbient, EnvironmentProbe } from './sky.js';
import { SkyMaps } from './sky_maps.js';
import { Transparents } from './transparents.js';
import type { BrumeVolume } from './volume.js';

/** R until the scene has a mesh. */
const DEFAULT_REACH = 10;

/** Unless the options say, beams and volumes are found at about this many pixels, whatever the screen has. */
const AIR_PIXELS = 480 * 270;

const [sky, environment] = [new Color(), new Color()];

export abstract class SceneAir {
  /** In seconds, which moves noise. Null follows the clock. */
  time: number | null = null;
  /** R, the distance that presets scale by. While it is null, the next frame with a mesh measures it. */
  targetDistance: number | null = null;
  /** Whether `render` smooths edges on the canvas, by FXAA. Null follows the renderer's `antialias`. */
  antialias: boolean | null = null;
  /** How far the camera is indoors, from 0 to 1. There a skylight lets in the sun, but no column of daylight. */
  indoors = 0;
  /** Why the latest frame was drawn with no air, or null. */
  error: Error | null = null;
  /** Called once for each new error. */
  onError: (error: Error) => void = (error) => console.error(error);

  protected readonly transparents = new Transparents();
  protected readonly probe = new EnvironmentProbe();
  readonly #skyMaps = new SkyMaps();
  #scene: Scene;
  #options: Options = {};
  /** The keys of the scene's volumes, as the core last took them. */
  #volumeKeys: VolumesKeys[] = [];
  readonly #volumes: BrumeVolume[] = [];
  #volumeCount = 0;
  readonly #readers = new WeakMap<ThreeLight, LightReader>();
  readonly #lights: Light[] = [];
  #lightCount = 0;
  #host: Host | undefined;
  readonly #start = performance.now();
  readonly #places: (Placement | undefined)[] = [];
  readonly #view: View = { view: [], projection: [], clipRange: 'zero-to-one' };
  readonly #frame = {
    width: 1,
    height: 1,
    camera: this.#view,
    lights: this.#lights as readonly Light[],
    volumes: this.#places,
    sky: [0, 0, 0],
    indoors: 0,
    skyMaps: undefined as readonly ShadowMap[] | undefined,
    background: [0, 0, 0],
    time: 0,
    quality: 'performance' as 'performance' | 'default',
    resolution: 1,
    targetDistance: 0,
  };
  readonly #color: Image = { encoding: 'linear', airCovers: true };
  readonly #result: Image = { encoding: 'linear' };
  readonly #depth: Depth = {};

  protected constructor(
    scene: Scene,
    public camera: Camera,
    protected readonly brume: Brume,
    options: Options,
  ) {
    if (!brume?.begin)
      throw new BrumeError('make a pass with `await BrumePass.create(scene, camera, options)`');
    if (!scene?.isObject3D || !camera?.isCamera)
      throw new BrumeError('create takes a scene, then a camera, then the options');
    this.#scene = scene;
    this.options = options;
  }

  get scene(): Scene {
    return this.#scene;
  }
  set scene(scene: Scene) {
    this.#scene = scene;
  }

  /** Assign to replace them all. Bad ones throw, and change nothing. */
  get options(): Readonly<Options> {
    return this.#options;
  }
  set options(options: Options) {
    this.#configure(options, this.#volumeKeys);
  }

  /** Replaces the sections that are given, and keeps the others. */
  set(sections: Options): void {
    this.options = { ...this.#options, ...sections };
  }

  /** The latest frame, as it was read from the scene. */
  get frame(): Readonly<Frame> {
    return this.#frame;
  }

  #configure(options: Options, volumeKeys: VolumesKeys[]): void {
    checkOptions(options);
    const { volumes, camera } = options;
    const isYUp = Object3D.DEFAULT_UP.y === 1;
    this.brume.options = {
      ...options,
      ...(!isYUp && { camera: { world_up: Object3D.DEFAULT_UP.toArray(), ...(camera as object) } }),
      ...(volumeKeys.length > 0 && { volumes: [...(volumes || []), ...volumeKeys] }),
    };
    this.#options = { ...options };
    this.#volumeKeys = volumeKeys;
    this.#places.length = 0;
    // Enlarged, the quickest tier shows blotches in volumes and noise.
    const isShaped = volumeKeys.length > 0 || volumes?.length || (options.fog as FogKeys | undefined)?.noise;
    this.#frame.quality = isShaped ? 'default' : 'performance';
  }

  readonly #visit = (object: Object3D): void => {
    if (!this.#isSeen(object)) return;
    // A volume that is scaled to nothing, as at the start of its growth, holds no air.
    if ((object as BrumeVolume).isBrumeVolume && !isFlat(object))
      this.#volumes[this.#volumeCount++] = object as BrumeVolume;
    if ((object as ThreeLight).isLight) this.#readLight(object as ThreeLight);
  };

  readonly #visitBlocker = (object: Object3D): void => {
    if ((object as Mesh).isMesh && this.#isSeen(object)) this.#skyMaps.blockers.add(object as Mesh);
  };

  #isSeen(object: Object3D): boolean {
    return object.layers.test(this.camera.layers) && object.userData.brume !== false;
  }

  #drawSkyMaps(host: Host): readonly ShadowMap[] {
    const { blockers } = this.#skyMaps;
    blockers.start(this.camera, this.#frame.targetDistance);
    this.scene.traverseVisible(this.#visitBlocker);
    blockers.finish();
    return this.#skyMaps.update(host, this.#lights);
  }

  #readLight(source: ThreeLight): void {
    const type = typeOf(source);
    if (!type) addAmbient(sky, source);
    // three.js lets a light take light away, which air cannot do.
    if (!type || source.intensity < 0) return;
    if (!this.#readers.has(source)) this.#readers.set(source, new LightReader(source, type));
    const reader = this.#readers.get(source) as LightReader;
    this.#lights[this.#lightCount++] = reader.update(this.#host as Host, this.#frame.targetDistance);
  }

  #readVolumes(host: Host): void {
    const volumes = this.#volumes;
    volumes.length = this.#volumeCount;
    let isSame = volumes.length === this.#volumeKeys.length;
    for (let i = 0; i < volumes.length; i++) isSame &&= volumes[i]?.keys === this.#volumeKeys[i];
    if (!isSame) this.#configure(this.#options, volumes.map(keysOf));
    const first = this.#options.volumes?.length ?? 0;
    for (let i = 0; i < volumes.length; i++) {
      this.#places[first + i] ??= {};
      place(volumes[i] as BrumeVolume, this.#places[first + i] as Placement, host);
    }
  }

  #read(host: Host, width: number, height: number): Frame {
    const { scene, camera } = this;
    const frame = this.#frame;
    if ('isArrayCamera' in camera)
      throw new BrumeError('Brume takes one view at a time, and not an ArrayCamera');
    this.targetDistance ??= measureReach(scene, camera) ?? null;
    frame.targetDistance = this.targetDistance ?? DEFAULT_REACH;
    frame.indoors = this.indoors;
    frame.width = width;
    frame.height = height;
    frame.resolution = MathUtils.clamp(Math.sqrt(AIR_PIXELS / (width * height)), 0.125, 1);
    frame.time = this.time ?? (performance.now() - this.#start) / 1000;
    this.#view.view = camera.matrixWorldInverse.elements;
    this.#view.projection = camera.projectionMatrix.elements;
    this.#view.clipRange = clipRangeOf(camera);
    this.#host = host;
    this.#lightCount = this.#volumeCount = 0;
    sky.setScalar(0);
    scene.traverseVisible(this.#visit);
    this.#lights.length = this.#lightCount;
    this.#readVolumes(host);
    frame.skyMaps = this.brume.isLit ? this.#drawSkyMaps(host) : undefined;
    sky.add(environment.copy(this.probe.radiance).multiplyScalar(this.probe.intensity));
    // Scenes often show a brighter sky than they are lit by, and mist that is darker than its sky looks like smoke.
    const shown = (scene.background as Color | null)?.isColor ? (scene.background as Color) : sky;
    shown.toArray(frame.background);
    sky
      .setRGB(Math.max(sky.r, shown.r), Math.max(sky.g, shown.g), Math.max(sky.b, shown.b))
      .toArray(frame.sky);
    return frame;
  }

  /** Writes the colour with its air to `result`, and draws the froxels if any surface needs them. */
  protected apply(host: Host, color: Texture, depth: Texture, result: Texture): boolean {
    this.brume.begin(this.#read(host, Math.floor(result.width), Math.floor(result.height)));
    this.#color.texture = host.nativeOf(color);
    this.#result.texture = host.nativeOf(result);
    this.#depth.texture = host.nativeOf(depth);
    this.#depth.kind =
      host.hasLogarithmicDepth && 'isPerspectiveCamera' in this.camera ? 'logarithmic' : 'device';
    if (!host.gpu.apply(this.#color, this.#depth, this.#result)) return false;
    if (this.transparents.count > 0) this.transparents.draw(host, this.camera, this.#frame.targetDistance);
    this.error = null;
    return true;
  }

  /** The frame goes on without air. Anything but Brume's own errors is a fault, and is thrown again. */
  protected report(error: unknown): false {
    if (!(error instanceof BrumeError)) throw error;
    const isNew = error.message !== this.error?.message;
    this.error = error;
    if (isNew) this.onError(error);
    return false;
  }

  dispose(): void {
    this.transparents.target.dispose();
    this.probe.dispose();
    this.#skyMaps.dispose();
  }
}

export function checkRenderer(renderer: { domElement: unknown }): void {
  if (!renderer?.domElement) throw new BrumeError('render takes the renderer, as in air.render(renderer)');
}

function isFlat({ matrixWorld }: Object3D): boolean {
  const longest = matrixWorld.getMaxScaleOnAxis();
  return longest < 1e-6 || Math.abs(matrixWorld.determinant()) < 1e-9 * longest ** 3;
}

const keysOf = (volume: BrumeVolume): VolumesKeys => volume.keys;

function place({ matrixWorld, grid }: BrumeVolume, placement: Placement, host: Host): void {
  placement.matrix = matrixWorld.elements;
  if (!grid) {
    placement.grid = undefined;
    return;
  }
  placement.grid ??= { width: 1, height: 1, depth: 1 };
  placement.grid.texture = host.upload(grid);
  placement.grid.width = grid.image.width;
  placement.grid.height = grid.image.height;
  placement.grid.depth = grid.image.depth;
}
