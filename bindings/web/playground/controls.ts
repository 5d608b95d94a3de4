// The inputs, each of which reads and writes one key of the scene.
import type { Document, Lamp } from './document.js';
import { sunAt } from './scenes.js';

function row(name: string, input: HTMLElement, ...more: HTMLElement[]): HTMLElement {
  const label = document.createElement('label');
  input.setAttribute('aria-label', name);
  label.append(name, input, ...more);
  return label;
}

function slider(
  name: string,
  [min, max, step]: [number, number, number],
  value: number,
  set: (value: number) => void,
): HTMLElement {
  const input = Object.assign(document.createElement('input'), { type: 'range', min, max, step });
  const output = document.createElement('output');
  input.valueAsNumber = value;
  output.value = input.value;
  input.oninput = () => {
    output.value = input.value;
    set(input.valueAsNumber);
  };
  return row(name, input, output);
}

function keySlider<K extends string>(
  name: string,
  range: [number, number, number],
  owner: Record<K, number>,
  key: K,
): HTMLElement {
  return slider(name, range, owner[key], (value) => {
    owner[key] = value;
  });
}

function sunSliders(sun: Lamp): HTMLElement[] {
  const [x, y, z] = sun.direction ?? [0, -1, 0];
  const angles = { elevation: (Math.asin(-y) * 180) / Math.PI, bearing: (Math.atan2(-x, z) * 180) / Math.PI };
  const turn = (name: string, range: [number, number, number], key: keyof typeof angles) =>
    slider(name, range, angles[key], (value) => {
      angles[key] = value;
      sun.direction = sunAt(angles.elevation, angles.bearing);
    });
  return [turn('Sun height', [2, 85, 1], 'elevation'), turn('Sun bearing', [-180, 180, 1], 'bearing')];
}

function litAir(scene: Document): HTMLElement {
  const input = Object.assign(document.createElement('input'), { type: 'checkbox', checked: scene.multiple });
  input.oninput = () => {
    scene.multiple = input.checked;
  };
  return Object.assign(row('Lit air', input), { title: 'Multiple scattering' });
}

const QUALITIES = {
  fast: { quality: undefined, resolution: undefined },
  sharp: { quality: 'default', resolution: 0.5 },
  exact: { quality: 'default', resolution: 1 },
};

function quality({ beams }: Document): HTMLElement {
  const select = document.createElement('select');
  for (const name of Object.keys(QUALITIES)) select.add(new Option(name));
  select.oninput = () => Object.assign(beams, QUALITIES[select.value as keyof typeof QUALITIES]);
  return row('Quality', select);
}

/** Their input events bubble, after they have changed the scene. */
export function controlsFor(scene: Document): HTMLElement[] {
  const sun = scene.lights.find((light) => light.type === 'sun');
  return [
    keySlider('Density', [0, 0.12, 0.001], scene.fog, 'density'),
    keySlider('Height falloff', [0, 0.6, 0.01], scene.fog, 'height_falloff'),
    keySlider('Beams', [0, 3, 0.05], scene.beams, 'amount'),
    keySlider('Anisotropy', [-0.5, 0.9, 0.05], scene.beams, 'anisotropy'),
    ...(sun ? sunSliders(sun) : []),
    keySlider('Exposure', [-3, 3, 0.1], scene.output, 'exposure'),
    litAir(scene),
    quality(scene),
  ];
}
