// Describes a frame to the core, in the order that native/frame.c gives.
import type { Core } from './core.js';
import { BrumeError } from './error.js';
import type { Frame, Light, Numbers, Placement, ShadowMap } from './frame.js';
import { choice, type Pictures, Slot } from './pictures.js';

/** As in brume.h. */
const CLIP_RANGES = { 'zero-to-one': 0, 'minus-one-to-one': 1 };
const LIGHT_TYPES = { sun: 0, spot: 1, point: 2 };
const TIERS = { performance: 0, default: 1, detail: 2 };
const MAX_SHADOW_MAPS = 8;

const BLACK = [0, 0, 0];
const NONE: readonly never[] = [];

export class Describer {
  /** The core's own table of a light's keys. */
  readonly #lightKeys: { name: keyof Light; count: number }[] = [];

  constructor(
    readonly core: Core,
    readonly pictures: Pictures,
  ) {
    for (let i = 0; core.call.light_key_name(i); i++)
      this.#lightKeys.push({
        name: core.text(core.call.light_key_name(i)) as keyof Light,
        count: core.call.light_key_count(i),
      });
  }

  describe(frame: Frame): void {
    const { core } = this;
    const { camera, lights = NONE } = frame;
    this.pictures.startFrame(frame.width, frame.height);
    core.call.start(frame.width, frame.height, frame.time ?? 0, frame.targetDistance ?? 0);
    if (camera) {
      core.put(camera.view, 16, 'camera.view');
      core.put(camera.projection, 16, 'camera.projection', 16);
      core.call.set_matrices(choice(CLIP_RANGES, camera.clipRange, 'camera', 'clipRange'));
    }
    this.#placeVolumes(frame.volumes ?? NONE);
    this.#addMaps(frame.skyMaps ?? NONE);
    core.put(frame.sky ?? BLACK, 3, 'sky');
    core.put(frame.background ?? BLACK, 3, 'background', 3);
    core.check(
      core.call.begin(
        choice(TIERS, frame.quality ?? 'default', 'frame', 'quality'),
        frame.resolution ?? 1,
        frame.indoors ?? 0,
      ),
    );
    for (let i = 0; i < lights.length; i++) this.#addLight(lights[i] as Light);
  }

  #placeVolumes(places: readonly (Placement | undefined)[]): void {
    const { core } = this;
    if (places.length > core.call.volume_count())
      throw new BrumeError(
        `the frame places ${places.length} volumes, but the options have ${core.call.volume_count()}`,
      );
    for (let i = 0; i < places.length; i++) {
      const place = places[i];
      if (place?.grid) this.pictures.setGrid(i, place.grid);
      if (!place?.matrix) continue;
      core.put(place.matrix, 16, "a volume's matrix");
      core.call.move_volume(i);
    }
  }

  #addMaps(maps: readonly ShadowMap[]): void {
    const { core } = this;
    if (maps.length > MAX_SHADOW_MAPS)
      throw new BrumeError(`a light or the sky can have ${MAX_SHADOW_MAPS} maps, not ${maps.length}`);
    for (let i = 0; i < maps.length; i++) {
      const map = maps[i] as ShadowMap;
      this.pictures.setDepth(i, map, 'shadow map');
      core.put(map.matrix, 16, "a shadow map's matrix");
      core.numbers[16] = core.numbers[17] = 0;
      core.numbers[18] = map.width;
      core.numbers[19] = map.height;
      if (map.rectangle) core.put(map.rectangle, 4, "a shadow map's rectangle", 16);
      core.call.add_map(choice(CLIP_RANGES, map.clipRange, 'shadow map', 'clipRange'), map.bias ?? 0);
    }
  }

  #addLight(light: Light): void {
    const { core } = this;
    if (light.brightness !== undefined && light.intensity !== undefined)
      throw new BrumeError("a light's brightness and intensity exclude one another: give only one");
    core.call.start_light(choice(LIGHT_TYPES, light.type, 'light', 'type'));
    for (let i = 0; i < this.#lightKeys.length; i++) {
      const { name, count } = this.#lightKeys[i] as { name: keyof Light; count: number };
      const value = light[name];
      if (value === undefined) continue;
      if (count === 1) core.numbers[0] = value as number;
      else core.put(value as Numbers, count, name);
      core.call.set_light_key(i);
    }
    this.#addMaps(light.shadowMaps ?? NONE);
    if (light.cookie) this.pictures.setImage(Slot.cookie, light.cookie, 'cookie');
    core.check(core.call.add_light(light.cookie ? 1 : 0));
  }
}
