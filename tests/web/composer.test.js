import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertWithin, pageFor } from './check.js';

const call = await pageFor('composer.js');

test('after a RenderPass it keeps the effects between, and draws transparent surfaces once', async (t) => {
  const { first, replaced, steady, resized, off, calls } = await call('afterEffects');
  for (const codes of [first, replaced, steady, resized, off]) assertWithin(t, codes, { p999: 1 });
  assert.deepEqual(calls, []);
});

test('straight after a RenderPass, the first frame has its glass right', async (t) =>
  assertWithin(t, await call('firstFrameOfGlass'), { p999: 1 }));

test('an effect that hides objects takes no shafts away', async (t) => {
  const { codes, autoUpdate } = await call('afterOutline');
  assertWithin(t, codes, { most: 1 });
  assert.ok(autoUpdate);
});

test("the renderer's clear colour lasts", async () =>
  assert.deepEqual(await call('clearColor'), [0, 255, 0]));

for (const [kind, settings, isOrthographic] of [
  ['webgl', { reversedDepthBuffer: true }, true],
  ['webgl', { logarithmicDepthBuffer: true, stencil: true }, false],
  ['webgpu', { reversedDepthBuffer: true }, true],
  ['fallback', {}, false],
]) {
  test(`${kind}: ${isOrthographic ? 'an orthographic' : 'a perspective'} camera with ${JSON.stringify(settings)}`, async (t) => {
    const { opaque, pane } = await call('camera', kind, settings, isOrthographic);
    assertWithin(t, opaque, { p99: 0.5 });
    assertWithin(t, pane, { p99: 0.5 });
  });
}

for (const kind of ['webgl', 'webgpu']) {
  test(`${kind}: the sky is the sum of the ambient lights and the environment, and no darker than the background`, async () => {
    const sky = await call('sky', kind);
    for (const [i, value] of [0.4, 0.3, 0.6].entries()) assert.ok(Math.abs(sky[i] - value) < 0.01, `${sky}`);
  });

  test(`${kind}: a bad volume is reported once, and the scene is drawn without air until it goes`, async () => {
    const { messages, without, mended, error } = await call('badVolume', kind);
    assert.deepEqual(messages, ['unknown key "densty" in volumes; did you mean density?']);
    assert.deepEqual(without, [0, 1, 0]);
    assert.ok(mended[1] < 0.9);
    assert.equal(error, null);
  });
}

for (const name of ['lostContext', 'lostDevice']) {
  test(`${name}: the picture comes back the same`, async (t) => {
    const { again, truth, error } = await call(name);
    assertWithin(t, truth, { p999: 1 });
    assert.equal(again.most, 0);
    assert.equal(error, undefined);
  });
}

for (const usesComposer of [false, true]) {
  test(`with no float targets it names the extension and draws the scene, ${usesComposer ? 'in a composer' : 'alone'}`, async () => {
    const { messages, pixel } = await call('missingFloats', usesComposer);
    assert.equal(messages.length, 1);
    assert.match(messages[0], /EXT_color_buffer_float/);
    assert.deepEqual(pixel, [0, 255, 0]);
  });
}

test('the wrong renderer is told which pass to use', async () =>
  assert.match(await call('wrongRenderer'), /use BrumeNodePass/));

for (const kind of ['webgl', 'webgpu']) {
  for (const antialias of [false, true]) {
    test(`${kind}: the canvas has the renderer's tone mapping, with antialias ${antialias}`, async () => {
      const [ours, theirs] = await call('toneMapping', kind, antialias);
      assert.ok(
        theirs[2] > 200 && ours.every((code, i) => Math.abs(code - theirs[i]) <= 1),
        `${ours} is not ${theirs}`,
      );
    });
  }
}
