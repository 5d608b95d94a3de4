// Headless Chromium, and a server of the installed package for it.
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const project = join(root, 'build/web/project');
/** Loads one of the web package's development tools. */
export const tool = createRequire(join(root, 'bindings/web/package.json'));
const { chromium } = tool('playwright-core');

const SOFTWARE = ['--use-webgpu-adapter=swiftshader', '--use-vulkan=swiftshader', '--use-angle=swiftshader'];

/** With no bundler, as from a plain script tag. */
const PAGE = `<!doctype html><link rel="icon" href="data:,"><body style="margin:0"><script type="importmap">${JSON.stringify(
  {
    imports: {
      brume: '/node_modules/brume/dist/brume.js',
      'brume/three': '/node_modules/brume/dist/three.js',
      three: '/node_modules/three/build/three.module.js',
      'three/webgpu': '/node_modules/three/build/three.webgpu.js',
      'three/tsl': '/node_modules/three/build/three.tsl.js',
      'three/addons/': '/node_modules/three/examples/jsm/',
    },
  },
)}</script>`;

async function respond(request, response) {
  const { pathname } = new URL(request.url, 'http://localhost');
  try {
    const body =
      pathname === '/'
        ? PAGE
        : await readFile(join(pathname.startsWith('/node_modules/') ? project : root, pathname));
    response.setHeader('Content-Type', extname(pathname) === '.js' ? 'text/javascript' : 'text/html');
    response.end(body);
  } catch {
    response.writeHead(404).end();
  }
}

export async function openBrowser({ isSoftware = true } = {}) {
  const browser = await chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
    args: [
      '--enable-unsafe-webgpu',
      '--enable-features=Vulkan',
      '--disable-gpu-watchdog',
      '--disable-quic',
      ...(isSoftware ? SOFTWARE : ['--ignore-gpu-blocklist']),
    ],
  });
  const server = createServer(respond);
  await new Promise((done) => server.listen(0, '127.0.0.1', done));
  const origin = `http://127.0.0.1:${server.address().port}`;

  /** `page.complaints` gathers the console's errors and warnings, which include those of both APIs. */
  async function newPage(url = origin, options = {}) {
    const page = await browser.newPage(options);
    page.setDefaultTimeout(120_000);
    page.complaints = [];
    page.on('pageerror', (error) => page.complaints.push(error.message));
    page.on('console', (message) => {
      const isComplaint =
        /error|warning/.test(message.type()) && !/GPU stall due to ReadPixels/.test(message.text());
      if (isComplaint) page.complaints.push(message.text());
    });
    await page.goto(url);
    /** Runs a function that a module of this repository exports. */
    page.call = (path, name, ...given) =>
      page.evaluate(async ([p, n, g]) => (await import(p))[n](...g), [path, name, given]);
    return page;
  }

  async function close() {
    await browser.close();
    server.close();
  }
  return { newPage, close };
}
