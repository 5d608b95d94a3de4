// The package as it is installed in a fresh Vite project, and the playground as it opens from a disk.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { openBrowser, project, root } from './browser.js';

const vite = await import(join(project, 'node_modules/vite/dist/node/index.js'));
const browser = await openBrowser();
const folder = mkdtempSync(join(tmpdir(), 'brume-web-'));
after(() => browser.close());
after(() => rmSync(folder, { recursive: true }));

/** A picture of the page's, 64 by 36, as the mean of its channels' codes. */
function greysOf(page, png) {
  return page.evaluate(
    async (bytes) => {
      const source = bytes ? new Blob([Uint8Array.from(bytes)]) : document.querySelector('canvas');
      const copy = new OffscreenCanvas(64, 36).getContext('2d');
      copy.drawImage(
        await createImageBitmap(source, { resizeWidth: 64, resizeHeight: 36, resizeQuality: 'high' }),
        0,
        0,
      );
      const { data } = copy.getImageData(0, 0, 64, 36);
      return Array.from({ length: 64 * 36 }, (_, i) => (data[4 * i] + data[4 * i + 1] + data[4 * i + 2]) / 3);
    },
    png && [...png],
  );
}
const meanGap = (a, b) => a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;

async function drawnBy(server, query) {
  const page = await browser.newPage(server.resolvedUrls.local[0] + query);
  await page.waitForFunction(() => document.title);
  assert.equal(await page.title(), 'drawn');
  assert.deepEqual(page.complaints, []);
  const greys = await greysOf(page);
  await page.close();
  return greys;
}

test('three lines give an ordinary scene shadowed shafts, from the dev server and from a build', async (t) => {
  const settings = {
    root: project,
    logLevel: 'error',
    server: { host: '127.0.0.1' },
    preview: { host: '127.0.0.1' },
  };
  const dev = await (await vite.createServer(settings)).listen();
  t.after(() => dev.close());
  const shadowed = await drawnBy(dev, '');
  await vite.build(settings);
  const built = await vite.preview(settings);
  t.after(() => built.close());
  const open = await drawnBy(built, '?no-shadows');
  // Its surfaces are black, so all that shows is the air.
  const shareWhere = (holds) => shadowed.filter((grey, i) => holds(open[i] - grey)).length / open.length;
  const [dark, lit] = [shareWhere((lost) => lost > 10), shareWhere((lost) => Math.abs(lost) < 2)];
  t.diagnostic(`${dark.toFixed(2)} of it is in shadow, and ${lit.toFixed(2)} in light`);
  assert.ok(dark > 0.05 && lit > 0.3);
  assert.equal(
    shareWhere((lost) => lost < -2),
    0,
  );
});

test("the package's types take right options and refuse wrong ones", () => {
  const flags = [
    '--noEmit',
    '--strict',
    '--skipLibCheck',
    '--module',
    'preserve',
    '--target',
    'es2022',
    '--ignoreConfig',
  ];
  execFileSync(join(root, 'bindings/web/node_modules/.bin/tsc'), [...flags, 'main.ts', 'types.ts'], {
    cwd: project,
    stdio: 'inherit',
  });
});

/** An upright triangle, whose name would break a file that did not quote it. */
function writeModel() {
  const points = Buffer.from(Float32Array.of(-1, 0, 0, 1, 0, 0, 0, 1, 0).buffer);
  const path = join(folder, "it's: a #1, {x}.gltf");
  const accessor = {
    bufferView: 0,
    componentType: 5126,
    count: 3,
    type: 'VEC3',
    min: [-1, 0, 0],
    max: [1, 1, 0],
  };
  const model = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ doubleSided: true, pbrMetallicRoughness: { metallicFactor: 0 } }],
    accessors: [accessor],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri: 'points.bin' }],
  };
  writeFileSync(path, JSON.stringify(model));
  writeFileSync(join(folder, 'points.bin'), points);
  return path;
}

/** A rectangle of 2 by 3, as Draco 1.5.5 encodes it. */
const DRACO =
  'RFJBQ08CAgEBAAAABAIBAgAAAR//ARH/AREC/wAAAAAAAQAJAwAAAAECAgMAAQEAAAAAAAAAAAAAAAAAAABAAABAQAAAAAAAAAAAAABAQAAAAAAAAABAAAAAAAAAAAABAQEBAWdZNVUF/49VBQS7yI2AAAAAAP8AAAA=';

function writeDracoModel(data) {
  const model = JSON.parse(readFileSync(writeModel()));
  model.extensionsUsed = model.extensionsRequired = ['KHR_draco_mesh_compression'];
  model.buffers = [{ byteLength: 122, uri: `data:application/octet-stream;base64,${data}` }];
  model.bufferViews[0].byteLength = 122;
  model.accessors = [
    { componentType: 5126, count: 4, type: 'VEC3', min: [0, 0, 0], max: [2, 3, 0] },
    { componentType: 5123, count: 6, type: 'SCALAR' },
  ];
  Object.assign(model.meshes[0].primitives[0], {
    indices: 1,
    extensions: { KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: 0 } } },
  });
  writeFileSync(join(folder, 'draco.gltf'), JSON.stringify(model));
  return join(folder, 'draco.gltf');
}

test('the playground', async (t) => {
  const page = await browser.newPage(pathToFileURL(join(root, 'build/playground.html')).href, {
    viewport: { width: 384, height: 700 },
    hasTouch: true,
    reducedMotion: 'reduce',
  });
  const requests = [];
  page.on('request', (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
  const isReady = () => page.locator('#message').waitFor({ state: 'hidden' });
  const shown = async () =>
    greysOf(
      page,
      await page
        .locator('canvas')
        .screenshot({ style: 'nav, details, #divider, #message { visibility: hidden }' }),
    );

  async function assertRendersAlike(limit) {
    const [download] = await Promise.all([page.waitForEvent('download'), page.click('#download')]);
    await download.saveAs(join(folder, 'scene.yaml'));
    const flags = ['--output.size', '256,144', '--output.samples', '1', '-o', 'out.png'];
    execFileSync(join(root, 'build/brume'), ['render', 'scene.yaml', ...flags], {
      cwd: folder,
      stdio: 'pipe',
    });
    const gap = meanGap(await shown(), await greysOf(page, readFileSync(join(folder, 'out.png'))));
    assert.ok(gap < limit, `${gap} codes apart`);
    t.diagnostic(`brume render is ${gap.toFixed(1)} codes from the page`);
  }

  await t.test("fits a phone's screen, with its controls open", async () => {
    await isReady();
    await page.tap('summary');
    for (const control of await page.locator('nav button, form button, form input:visible, select').all()) {
      const { x, width } = await control.boundingBox();
      assert.ok(x >= 0 && x + width <= 384);
    }
    assert.ok((await page.locator('canvas').boundingBox()).height > 300);
    await page.setViewportSize({ width: 768, height: 432 });
  });

  await t.test('its controls and its split view change the picture', async () => {
    const before = await shown();
    await page.getByLabel('Density').fill('0.05');
    const thicker = await shown();
    assert.ok(meanGap(before, thicker) > 5);
    await page.click('#split');
    const split = await shown();
    const half = (greys, isLeft) => greys.filter((_, i) => (isLeft ? i % 64 < 30 : i % 64 > 34));
    assert.ok(meanGap(half(split, true), half(thicker, true)) > 10);
    assert.ok(meanGap(half(split, false), half(thicker, false)) < 1);
    await page.click('#split');
  });

  await t.test('`brume render` draws its scene file alike', () => assertRendersAlike(6));

  await t.test('it opens a glTF, and names a file that is missing', async () => {
    const model = writeModel();
    await page.setInputFiles('#files', model);
    await page.getByText('it also needs points.bin').waitFor();
    page.complaints.length = 0;
    await page.setInputFiles('#files', [model, join(folder, 'points.bin')]);
    await isReady();
    await assertRendersAlike(6);
  });

  await t.test('it unpacks Draco, and says if that is damaged', async () => {
    await page.setInputFiles('#files', writeDracoModel(DRACO.replace('RFJB', 'AAAA')));
    await page.getByText('its Draco data is damaged').waitFor();
    page.complaints.length = 0;
    await page.setInputFiles('#files', writeDracoModel(DRACO));
    await isReady();
    await assertRendersAlike(6);
  });

  assert.deepEqual(page.complaints, []);
  assert.deepEqual(requests, []);
});
