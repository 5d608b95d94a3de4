import assert from 'node:assert/strict';
import { after, afterEach } from 'node:test';
import { openBrowser } from './browser.js';

/** One page for all the tests of a file, which fail if it complains. Returns a caller of `module`'s functions. */
export async function pageFor(module) {
  const browser = await openBrowser();
  const page = await browser.newPage();
  afterEach(() => assert.deepEqual(page.complaints.splice(0), []));
  after(() => browser.close());
  return (name, ...given) => page.call(`/tests/web/pages/${module}`, name, ...given);
}

/** `limits` names some of the measures of codesApart. */
export function assertWithin(t, codes, limits) {
  t.diagnostic(
    Object.entries(codes)
      .map(([name, value]) => `${name} ${value?.toFixed(2)}`)
      .join(', '),
  );
  for (const [name, limit] of Object.entries(limits))
    assert.ok(codes[name] <= limit, `${name} is ${codes[name]} codes, over ${limit}`);
}
