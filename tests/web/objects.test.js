import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pageFor } from './check.js';

const call = await pageFor('objects.js');
const AT_SEVEN = 1 - Math.exp(-0.7);

for (const [kind, names] of [
  ['webgl', ['sprite', 'points', 'chained', 'unfogged', 'besideFlatVolume']],
  ['webgpu', ['sprite', 'unfogged', 'bundled', 'opaqueBundle']],
]) {
  test(`${kind}: these get the air at their own depth, or none if they ask: ${names.join(', ')}`, async () => {
    for (const [name, shown] of Object.entries(await call('atSeven', kind, names)))
      assert.ok(Math.abs(shown - (name === 'unfogged' ? 0 : AT_SEVEN)) < 0.003, `${name} shows ${shown}`);
  });
}

test('a mirror is drawn once a frame', async () => assert.equal(await call('mirrorRenders'), 3));

test('a composer works at a fractional pixel ratio, and dispose leaves nothing', async () => {
  const { code, calls, left } = await call('fractionalSize');
  assert.ok(Math.abs(code - 255 * (1.055 * AT_SEVEN ** (1 / 2.4) - 0.055)) <= 1, `${code}`);
  assert.deepEqual(calls, []);
  assert.deepEqual(left, []);
});

for (const kind of ['webgl', 'webgpu', 'fallback']) {
  test(`${kind}: lit surfaces keep their colour after the first frame`, async () => {
    assert.ok(Math.abs((await call('litWall', kind)) - (1 - AT_SEVEN)) < 0.003);
  });

  test(`${kind}: fog covers the page behind a transparent canvas`, async () => {
    const pixel = await call('overPage', kind);
    for (const [i, code] of [0x40, 0x80, 0xc0, 255 * (1 - Math.exp(-1))].entries())
      assert.ok(Math.abs(pixel[i] - code) <= 2, `${pixel}`);
  });
}
