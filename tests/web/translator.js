// The package does not export its translator, so tests take it from the source.
import { join } from 'node:path';
import { root, tool } from './browser.js';

const { outputFiles } = await tool('esbuild').build({
  entryPoints: [join(root, 'bindings/web/src/wgsl/translate.ts')],
  bundle: true,
  format: 'esm',
  write: false,
});
export const { translate } = await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`
);
