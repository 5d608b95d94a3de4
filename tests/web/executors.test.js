// Both APIs against the CPU, on textures, with no renderer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertWithin, pageFor } from './check.js';

const call = await pageFor('executors.js');

for (const api of ['webgl', 'webgpu']) {
  for (const shot of ['fog', 'beams', 'volumes', 'multiple']) {
    test(`${api}: ${shot} is within 2 codes of the CPU, and a second frame is the same and makes nothing`, async (t) => {
      const { codes, air, repeat, calls } = await call('againstCpu', api, shot);
      assertWithin(t, codes, { most: 2 });
      assert.ok(air.p99 > 50, 'the air hardly shows');
      assert.equal(repeat.most, 0);
      assert.deepEqual(calls, []);
    });
  }

  test(`${api}: wrong calls name their cause`, async () => {
    const expected = [
      /call begin first/,
      /color needs a texture/,
      /must be a (WebGL|GPU)Texture/,
      /result is 8x4/,
      /8 by 4 tiles/,
      /not be the same texture/,
      /scale above 0/,
      /^true$/,
      /disposed of/,
    ];
    const messages = await call('refusals', api);
    for (const [i, pattern] of expected.entries()) assert.match(String(messages[i]), pattern);
  });

  test(`${api}: the canvas gets sRGB`, async () => {
    const linear = 1 - 0.8 * Math.exp(-0.5);
    assert.ok(Math.abs((await call('toCanvas', api)) - 255 * (1.055 * linear ** (1 / 2.4) - 0.055)) <= 1);
  });
}

test("the shader library, its constants and the beam table work in a host's shader", async (t) => {
  assertWithin(t, await call('library'), { mean: 0.5, p999: 8 });
});
