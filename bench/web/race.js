// @ts-check
// `node race.js [--gpu] [WIDTH]` runs race_page.js on both APIs. Without --gpu, the device is SwiftShader.
import { openBrowser } from '../../tests/web/browser.js';

const width = Number(process.argv.find((word) => /^\d+$/.test(word)) ?? 1920);
const height = Math.round((width * 9) / 16);
const browser = await openBrowser({ isSoftware: !process.argv.includes('--gpu') });
for (const api of ['WebGL 2', 'WebGPU']) {
  const page = await browser.newPage();
  /** @type {Record<string, string | number>[]} */
  const rows = await page.call('/bench/web/race_page.js', 'race', api === 'WebGL 2', width, height, 3);
  console.log(`\n${api}, ${width}x${height}: the median frame, and the error in codes`);
  const rounded = (/** @type {unknown} */ _, /** @type {unknown} */ value) =>
    typeof value === 'number' ? Number(value.toPrecision(3)) : value;
  console.table(JSON.parse(JSON.stringify(rows, rounded)));
  for (const complaint of new Set(page.complaints)) console.error(complaint);
  await page.close();
}
await browser.close();
