import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pageFor } from './check.js';

const call = await pageFor('rooms.js');

for (const kind of ['webgl', 'webgpu']) {
  test(`${kind}: walls keep daylight from lit air, and a still scene draws them once`, async () => {
    const { closed, travelling, yard, porch, draws, calls } = await call('daylight', kind);
    assert.ok(closed + travelling < 1e-4, `a closed room shows ${closed}, and ${travelling} as it travels`);
    assert.ok(yard > 0.3 && yard < 0.8, `a yard shows ${yard} of open air's light`);
    assert.ok(porch > 0.1 && porch < 0.9, `from under a roof it is ${porch} of open air's light`);
    assert.equal(draws, 1);
    assert.deepEqual(calls, []);
  });
}
