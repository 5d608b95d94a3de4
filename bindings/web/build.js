// @ts-check
// `node build.js WASM_FOLDER OUT_FOLDER` packs the npm package, and writes the playground beside it.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const here = fileURLToPath(new URL('.', import.meta.url));
const [wasmFolder = '', outFolder = ''] = process.argv.slice(2).map((path) => resolve(path));
const shaderFolder = join(wasmFolder, 'src/core/shaders');
const stage = join(outFolder, 'web/package');

/** In the form of `Shaders` in src/unpack.ts. A line is kept with the one before it, so that runs stay long. */
function shareLines() {
  /** @type {string[]} */
  const lines = [];
  /** @type {Map<string, number>} */
  const places = new Map();
  /** @type {Record<string, number[][]>} */
  const texts = {};
  for (const file of readdirSync(shaderFolder).filter((name) => /^brm_gpu_.*\.txt$/.test(name))) {
    /** @type {[number, number][]} */
    const runs = [];
    const own = readFileSync(join(shaderFolder, file), 'utf8').replace(/^ +/gm, '').split('\n');
    for (const [i, line] of own.entries()) {
      const last = runs.at(-1);
      const key = own.slice(i, i + 3).join('\n');
      if (last && lines[last[0] + last[1]] === line) {
        last[1]++;
        continue;
      }
      const place = places.get(key) ?? lines.push(line) - 1;
      places.set(key, place);
      if (last && place === last[0] + last[1]) last[1]++;
      else runs.push([place, 1]);
    }
    texts[file.replace('.txt', '')] = runs;
  }
  return JSON.stringify({ lines, texts });
}

/** @type {Record<string, string | Buffer>} */
const packed = {
  'packed:wasm': readFileSync(join(wasmFolder, 'brume.wasm')),
  'packed:shaders': shareLines(),
  'packed:library': readFileSync(join(shaderFolder, 'brm_library_essl300.txt'), 'utf8').replace(/^ +/gm, ''),
};

/** @type {import('esbuild').Plugin} */
const packer = {
  name: 'packed',
  setup(bundler) {
    bundler.onResolve({ filter: /^packed:/ }, ({ path }) => ({ path, namespace: 'packed' }));
    bundler.onLoad({ filter: /./, namespace: 'packed' }, ({ path }) => ({
      contents: gzipSync(packed[path] ?? '', { level: 9 }),
      loader: 'base64',
    }));
    bundler.onResolve({ filter: /^inline:/ }, ({ path }) => ({ path, namespace: 'inline' }));
    bundler.onLoad({ filter: /./, namespace: 'inline' }, ({ path }) => ({
      contents: readFileSync(new URL(import.meta.resolve(path.replace('inline:', '')))),
      loader: 'dataurl',
    }));
  },
};

/** @type {import('esbuild').BuildOptions} */
const common = { absWorkingDir: here, bundle: true, format: 'esm', target: 'es2022', plugins: [packer] };

async function packPackage() {
  rmSync(stage, { recursive: true, force: true });
  await build({
    ...common,
    entryPoints: { brume: 'src/index.ts', three: 'src/three/index.ts' },
    external: ['three'],
    splitting: true,
    outdir: join(stage, 'dist'),
  });
  execFileSync('npx', ['tsc', '--outDir', join(stage, 'dist/types')], { cwd: here, stdio: 'inherit' });
  const { devDependencies: _, ...manifest } = JSON.parse(readFileSync(join(here, 'package.json'), 'utf8'));
  writeFileSync(join(stage, 'package.json'), JSON.stringify(manifest, null, 2));
  // The other pages of the manual are not in the package.
  const manual = readFileSync(join(here, '../../docs/web.md'), 'utf8');
  writeFileSync(join(stage, 'README.md'), manual.replace(/\[([^\]]+)\]\((\w+\.md)[^)]*\)/g, '$1 (docs/$2)'));
  copyFileSync(join(here, '../../LICENSE'), join(stage, 'LICENSE'));
  execFileSync('npm', ['pack', '--silent', '--pack-destination', outFolder], {
    cwd: stage,
    stdio: 'inherit',
  });
}

/** One file, which opens from a disk. */
async function writePlayground() {
  const { outputFiles = [] } = await build({
    ...common,
    entryPoints: ['playground/main.ts'],
    alias: { 'brume/three': './src/three/index.ts' },
    external: ['./node_pass.js'],
    minify: true,
    write: false,
  });
  const page = readFileSync(join(here, 'playground/index.html'), 'utf8');
  writeFileSync(
    join(outFolder, 'playground.html'),
    page.replace('/* main.ts */', () => outputFiles[0]?.text ?? ''),
  );
}

mkdirSync(outFolder, { recursive: true });
await packPackage();
await writePlayground();
