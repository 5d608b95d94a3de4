// The package under Node: its options, and the CPU.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { project, root } from './browser.js';
import { randomFrom } from './random.js';

const { Brume, BrumeError } = await import(join(project, 'node_modules/brume/dist/brume.js'));
const SIZE = { width: 96, height: 96 };
const assertNear = (found, expected, tolerance) =>
  assert.ok(Math.abs(found - expected) <= tolerance, `${found} is not ${expected}`);

test('the packed file is under 600 kB', (t) => {
  const { size } = statSync(
    join(
      root,
      'build',
      readdirSync(join(root, 'build')).find((name) => name.endsWith('.tgz')),
    ),
  );
  t.diagnostic(`${size} bytes`);
  assert.ok(size < 600_000);
});

test("fog follows Beer's law, in a query, in floats and in an ImageData's bytes", async () => {
  const air = await Brume.create({ fog: { density: 0.1, color: [0.5, 0.5, 0.5] } });
  air.begin({ width: 1, height: 1 });
  const kept = Math.exp(-0.7);
  const { transmittance, inscatter } = air.query([0, 0, 0], [0, 0, 7]);
  assertNear(transmittance[0], kept, 1e-6);
  assertNear(inscatter[2], 0.5 * (1 - kept), 1e-6);
  const [floats, bytes] = [Float32Array.of(1, 0, 0, 1), Uint8ClampedArray.of(255, 0, 0, 77)];
  for (const data of [floats, bytes]) air.apply({ data }, { data: Float32Array.of(7) });
  assertNear(floats[0], kept + 0.5 * (1 - kept), 1e-6);
  assertNear(bytes[1], 255 * (1.055 * (0.5 * (1 - kept)) ** (1 / 2.4) - 0.055), 1);
  assert.equal(bytes[3], 77);
});

function writePfm(path, values, channels) {
  writeFileSync(
    path,
    Buffer.concat([
      Buffer.from(`${channels > 1 ? 'PF' : 'Pf'}\n${SIZE.width} ${SIZE.height}\n-1\n`),
      Buffer.from(values.buffer),
    ]),
  );
}

const CAMERA = { position: [0, 2, 9], target: [0, 2, 0] };
const LIGHTS = [{ type: 'spot', position: [2, 6, 0], cone: 50, intensity: 40 }];
for (const [name, options] of Object.entries({
  beams: {
    fog: { preset: 'mist', color: '#405060' },
    beams: 2,
    sun: [1, -1, 1],
    ramp: { start: 5, end: 40, color: '#806040' },
  },
  volumes: {
    beams: true,
    multiple: false,
    seed: 3,
    volumes: [{ shape: 'sphere', position: [0, 2, 0], size: 5, noise: 0.9 }],
  },
  'lit air': { fog: 'ground-mist', beams: true, multiple: { sky: [0.3, 0.4, 0.5] } },
})) {
  test(`${name}: the options mean what they do to the native \`brume apply\``, async (t) => {
    const folder = mkdtempSync(join(tmpdir(), 'brume-web-'));
    t.after(() => rmSync(folder, { recursive: true }));
    const count = SIZE.width * SIZE.height;
    const whole = { camera: CAMERA, lights: LIGHTS, ...options };
    const depth = new Float32Array(count).fill(12);
    writePfm(join(folder, 'in.pfm'), new Float32Array(3 * count).fill(0.1), 3);
    writePfm(join(folder, 'z.pfm'), depth, 1);
    writeFileSync(join(folder, 'air.yaml'), JSON.stringify(whole));
    const flags = ['--scene', 'air.yaml', '--depth', 'z.pfm', '--depth.edges', 'keep', '-o', 'out.pfm'];
    // Neither is to come from the picture.
    const given = [
      ...(whole.fog ? ['--fog.base_height', '0'] : []),
      ...(whole.sun ? ['--sun.shadows', 'false'] : []),
    ];
    execFileSync(join(root, 'build/brume'), ['apply', 'in.pfm', ...flags, ...given], {
      cwd: folder,
      stdio: 'pipe',
    });
    const expected = new Float32Array(
      Uint8Array.from(readFileSync(join(folder, 'out.pfm')).subarray(-12 * count)).buffer,
    );

    const air = await Brume.create(whole);
    const data = new Float32Array(4 * count).fill(0.1);
    air.begin({ ...SIZE, time: 1 / 24 });
    air.apply({ data, rows: 'bottom-up' }, { data: depth });
    for (const [i, value] of expected.entries())
      assertNear(data[4 * Math.floor(i / 3) + (i % 3)], value, 2e-3 * value);
  });
}

test('bad options name their cause, and change nothing', async () => {
  const air = await Brume.create({ fog: { density: 0.1 } });
  const circular = {};
  circular.fog = circular;
  for (const [options, message] of [
    [{ fog: 'myst' }, /fog\.preset must be .*did you mean mist/],
    [{ fog: { density: -1 } }, /fog\.density must be/],
    [{ fog: { density: Number.NaN } }, /fog\.density must be/],
    [{ fog: { color: 1 } }, /fog\.color must be .*"#RRGGBB"/],
    [{ fog: { density: 1, visibility: 2 } }, /exclude one another/],
    [{ fog: true, aerial: true }, /cannot both be on/],
    [{ fgo: true }, /unknown key "fgo"; did you mean fog/],
    [{ fog: { color: 'auto' } }, /fog\.color cannot be auto/],
    [{ fog: { density: { keys: { 1: 0, 9: 1 } } } }, /fog\.density cannot have keyframes/],
    [{ objects: [{ type: 'box' }] }, /objects is only for scene files/],
    [{ volumes: [{ file: 'a.vdb' }] }, /volumes\.file is only for scene files/],
    [{ fog: 'mist\0beams' }, /fog\.preset must be/],
    ['mist', /must be an object/],
    [{ targetDistance: 1 }, /did you mean target_distance within camera/],
    [circular, /nested too deeply/],
  ])
    assert.throws(
      () => (air.options = options),
      (error) => error instanceof BrumeError && message.test(error.message),
      message,
    );
  air.begin(SIZE);
  assertNear(air.query([0, 0, 0], [0, 0, 1]).transmittance[0], Math.exp(-0.1), 1e-6);
});

test("colours may be written as three.js's are", async () => {
  for (const color of [0xff8800, '#f80', '#FF8800', Float64Array.of(1, 0.2462, 0)]) {
    const air = await Brume.create({ fog: { color, density: 1 } });
    air.begin(SIZE);
    for (const [i, value] of air.query([0, 0, 0], [0, 0, 99]).inscatter.entries())
      assertNear(value, [1, 0.2462, 0][i], 1e-4);
  }
});

test('bad frames name their cause', async () => {
  const air = await Brume.create({ beams: true });
  assert.throws(() => air.query([0, 0, 0], [1, 1, 1]), /call begin first/);
  const map = {
    data: new Float32Array(4),
    width: 2,
    height: 2,
    matrix: new Array(16).fill(0),
    clipRange: 'zero-to-one',
  };
  for (const [frame, message] of [
    [{ width: 0.5 }, /width and height must be whole/],
    [{ camera: { view: [1], projection: [], clipRange: 'zero-to-one' } }, /camera\.view must be 16 numbers/],
    [{ lights: [{ type: 'area' }] }, /light\.type must be one of sun, spot, point/],
    [{ lights: [{ type: 'spot', cone: 200 }] }, /cone/],
    [{ lights: [{ type: 'sun', shadowMaps: [{ ...map, width: 3 }] }] }, /must hold 6 values, but has 4/],
    [{ lights: [{ type: 'sun', shadowMaps: new Array(9).fill(map) }] }, /8 maps, not 9/],
    [{ volumes: [{}] }, /places 1 volumes, but the options have 0/],
  ])
    assert.throws(() => air.begin({ ...SIZE, ...frame }), message);
});

test('random options are taken or refused, and never break the module', async () => {
  const random = randomFrom(7);
  const pick = (list) => list[random(list.length)];
  const words = [
    'fog',
    'beams',
    'noise',
    'volumes',
    'lights',
    'type',
    'density',
    'color',
    'size',
    'amount',
    'keys',
    'sun',
    'camera',
    '<<',
    '',
  ];
  const leaves = [
    true,
    false,
    0,
    1,
    0.5,
    -1,
    1e300,
    Number.POSITIVE_INFINITY,
    null,
    'mist',
    'spot',
    '#123456',
    'é\0',
    [1, 2, 3],
  ];
  const value = (depth) =>
    depth === 0 || random(3) === 0
      ? pick(leaves)
      : random(4) === 0
        ? [value(depth - 1)]
        : { [pick(words)]: value(depth - 1), [pick(words)]: value(depth - 1) };
  const air = await Brume.create();
  let taken = 0;
  for (let round = 0; round < 5000; round++) {
    try {
      air.options = { [pick(words)]: value(3) };
      air.begin(SIZE);
      assert.ok(air.query([0, 0, 0], [0, 0, 1]).transmittance[0] <= 1);
      taken++;
    } catch (error) {
      assert.ok(error instanceof BrumeError, error);
    }
  }
  assert.ok(taken > 100, `${taken}`);
});
