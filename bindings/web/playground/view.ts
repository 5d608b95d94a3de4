// The canvas: a camera that orbits, Brume's picture, and three.js's own fog beside it.
import { BrumePass } from 'brume/three';
import {
  ACESFilmicToneMapping,
  FogExp2,
  type Object3D,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Document } from './document.js';
import type { Example } from './scenes.js';
import { colorOf, World } from './world.js';

/** The picture grows while frames are quicker than the first, in ms, and shrinks while slower than the second. */
const [QUICK, SLOW] = [20, 50];
/** In pixels. The first picture is small so that it comes soon. */
const [FEWEST, MOST] = [2.5e5, 2.4e6];
/** Milliseconds with no change, after which the picture counts as still. */
const REST = 400;
const DRAFT_STEPS = 48;
const SWAY = { radians: 0.3, seconds: 40 };
/** The scenes are framed for a picture at least this wide for its height. */
const LEAST_ASPECT = 0.9;

export class View {
  /** The share of the width that shows plain fog. */
  split = 0;
  isMoving = true;
  #world: World | undefined;
  readonly #orbit: OrbitControls;
  readonly #plainFog = new FogExp2(0);
  #time = 0;
  #isSwaying = true;
  #isStale = true;
  #pixels = FEWEST;
  #frameTimes: number[] = [];
  #restingTime = 0;
  #size = '';

  static async create(canvas: HTMLCanvasElement): Promise<View> {
    const context = canvas.getContext('webgl2', { alpha: false, antialias: false });
    if (!context) throw new Error('This page needs WebGL 2, which this browser lacks or has turned off.');
    const camera = new PerspectiveCamera(50, 1, 0.3, 1500);
    return new View(
      new WebGLRenderer({ canvas, context }),
      camera,
      await BrumePass.create(new Scene(), camera),
    );
  }

  private constructor(
    readonly renderer: WebGLRenderer,
    readonly camera: PerspectiveCamera,
    readonly air: BrumePass,
  ) {
    air.antialias = true;
    renderer.toneMapping = ACESFilmicToneMapping;
    renderer.shadowMap.enabled = true;
    renderer.shadowMap.autoUpdate = false;
    this.#orbit = new OrbitControls(camera, renderer.domElement);
    this.#orbit.addEventListener('start', () => {
      this.#isSwaying = false;
    });
    this.#orbit.addEventListener('change', () => this.redraw());
    renderer.domElement.addEventListener('webglcontextrestored', () => this.update());
  }

  show(example: Example, model?: Object3D): void {
    this.#world?.dispose();
    this.#world = new World(example, model);
    this.air.scene = this.#world.scene;
    this.camera.position.set(...example.document.camera.position);
    this.#orbit.target.set(...example.document.camera.target);
    this.#orbit.maxDistance = 3 * example.radius;
    this.#time = 0;
    this.#isSwaying = true;
    this.#size = '';
    this.update();
  }

  /** With the camera where it is now. */
  get document(): Document {
    const { document } = (this.#world as World).example;
    return {
      ...document,
      camera: {
        ...document.camera,
        position: this.camera.position.toArray(),
        target: this.#orbit.target.toArray(),
      },
    };
  }

  /** After a change to the example's keys. */
  update(): void {
    if (!this.#world) return;
    const { fog, beams, multiple, output } = this.#world.example.document;
    this.air.options = { fog, beams, multiple };
    this.#plainFog.density = fog.density;
    this.#plainFog.color = colorOf(this.#world.example.plain);
    // three.js divides by this before the same curve as `brume render` has.
    this.renderer.toneMappingExposure = 0.6 * 2 ** output.exposure;
    this.#aimLights(this.#world);
  }

  /** A plain march compiles in a fraction of the time, so the page has something to show while the rest does. */
  drawDraft(): void {
    const { options } = this.air;
    this.air.set({ beams: { ...(options.beams as object), steps: DRAFT_STEPS } });
    this.draw(0);
    this.air.options = options;
    this.redraw();
  }

  redraw(): void {
    this.#isStale = true;
  }

  #aimLights(world: World): void {
    world.aimLights();
    this.renderer.shadowMap.needsUpdate = true;
    this.redraw();
  }

  #advance(world: World, seconds: number): void {
    const angleAt = (time: number) => -SWAY.radians * Math.sin((2 * Math.PI * time) / SWAY.seconds);
    const turn = angleAt(this.#time + seconds) - angleAt(this.#time);
    this.#time += seconds;
    const { target } = this.#orbit;
    if (this.#isSwaying)
      this.camera.position
        .sub(target)
        .applyAxisAngle(new Vector3(0, 1, 0), turn)
        .add(target);
    world.example.move?.(this.#time);
    if (world.example.move) this.#aimLights(world);
    this.redraw();
  }

  /** By the median of a few frames, since one that compiles a shader is slow. */
  #adapt(milliseconds: number): void {
    if (this.#frameTimes.push(milliseconds) < 9) return;
    const median = this.#frameTimes.splice(0).sort((a, b) => a - b)[4] as number;
    const factor = median < QUICK ? 1.6 : median > SLOW ? 0.6 : 1;
    this.#pixels = Math.min(Math.max(this.#pixels * factor, FEWEST), MOST);
  }

  #fit(world: World): void {
    const { clientWidth, clientHeight } = this.renderer.domElement;
    // A still picture is drawn once, so it can have all the pixels that the screen has.
    const pixels = this.#restingTime > REST ? MOST : this.#pixels;
    const ratio = Math.min(devicePixelRatio, Math.sqrt(pixels / (clientWidth * clientHeight)));
    const [width, height] = [Math.ceil(clientWidth * ratio) || 1, Math.ceil(clientHeight * ratio) || 1];
    if (this.#size === `${width} ${height}`) return;
    this.#size = `${width} ${height}`;
    this.renderer.setSize(width, height, false);
    const { camera } = this;
    camera.aspect = width / height;
    camera.fov = world.example.document.camera.fov;
    camera.zoom = Math.min(camera.aspect / LEAST_ASPECT, 1);
    camera.updateProjectionMatrix();
    this.redraw();
  }

  #drawPlainFog(scene: Scene): void {
    const { renderer } = this;
    const { background } = scene;
    renderer.setScissor(0, 0, this.split * renderer.domElement.width, renderer.domElement.height);
    renderer.setScissorTest(true);
    scene.fog = this.#plainFog;
    scene.background = this.#plainFog.color;
    renderer.render(scene, this.camera);
    scene.fog = null;
    scene.background = background;
    renderer.setScissorTest(false);
  }

  /** `milliseconds` is the time since the call before. */
  draw(milliseconds: number): void {
    const world = this.#world;
    if (!world) return;
    if (this.isMoving) this.#advance(world, Math.min(milliseconds / 1000, 0.25));
    if (this.isMoving) this.#adapt(milliseconds);
    this.#restingTime = this.#isStale ? 0 : this.#restingTime + milliseconds;
    this.#fit(world);
    if (!this.#isStale) return;
    // The camera stays above the ground.
    this.#orbit.maxPolarAngle = Math.acos(
      Math.max((0.5 - this.#orbit.target.y) / this.#orbit.getDistance(), -1),
    );
    this.#orbit.update();
    this.#isStale = false;
    this.air.time = this.#time;
    this.air.render(this.renderer);
    if (this.split > 0) this.#drawPlainFog(world.scene);
  }
}
