// A few pixels on silhouettes differ, where the rasteriser and the ray cast disagree.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertWithin, pageFor } from './check.js';

const call = await pageFor('three.js');

for (const [kind, names, settings] of [
  ['webgl', ['sun', 'spot', 'point'], {}],
  ['webgpu', ['sun', 'spot', 'point'], {}],
  ['fallback', ['sun'], { reversedDepthBuffer: true }],
]) {
  test(`${kind}: finds the lights, shadows and cookie of ${names}`, async (t) => {
    const { codes, shadows, repeat, calls } = await call('lights', kind, names, settings);
    assertWithin(t, codes, { p999: 2 });
    assert.equal(repeat.most, 0);
    assert.ok(shadows.p99 > 20, 'the shadows hardly show');
    assert.deepEqual(calls, []);
  });
}

// Its maps are not those of the reference.
test("webgpu: reads a SunLight's cascades", async (t) =>
  assertWithin(t, (await call('cascades', 'webgpu')).codes, { p99: 2 }));

test('webgl: volumes are objects in the scene graph', async (t) => {
  const { codes, pane, removed } = await call('volumes', 'webgl');
  assertWithin(t, codes, { p999: 2 });
  // The froxels blur a hard edge over three pixels, which is much of so small a picture.
  assertWithin(t, pane, { mean: 2 });
  assert.equal(removed.most, 0);
});

for (const [kind, names] of [
  ['webgl', ['normal', 'additive', 'premultiplied', 'shader']],
  ['webgpu', ['normal', 'additive', 'premultiplied']],
]) {
  test(`${kind}: transparent materials get the shafts at their own depth`, async (t) => {
    const found = await call('transparent', kind, names);
    for (const name of names) assertWithin(t, found[name], { p999: 2 });
    assert.deepEqual(found.calls, []);
  });
}
