// Hands options to the scene file's own reader, in the form that native/tree.c describes.
import type { Core } from './core.js';
import { BrumeError } from './error.js';
import type { Options } from './keys.js';

const MAX_NESTING = 8;

function nodeOf(value: unknown, path: string, depth: number): string {
  if (depth > MAX_NESTING) throw new BrumeError(`${path} is nested too deeply`);
  if (typeof value !== 'object' || value === null)
    return `t${String(value ?? '').replaceAll('\0', '\ufffd')}\0`;
  // three.js's vectors and colours are iterable.
  if (Symbol.iterator in value) {
    const items = Array.from(value as Iterable<unknown>, (item) => nodeOf(item, path, depth + 1));
    return `l${items.length}\0${items.join('')}`;
  }
  const pairs = Object.entries(value)
    .filter(([, inner]) => inner !== undefined)
    .map(
      ([key, inner]) => nodeOf(key, path, depth) + nodeOf(inner, depth ? `${path}.${key}` : key, depth + 1),
    );
  return `m${pairs.length}\0${pairs.join('')}`;
}

export function setOptions(core: Core, options: Options): void {
  const text = new TextEncoder().encode(nodeOf(options, 'options', 0));
  const address = core.allocate(text.length);
  core.bytes.set(text, address);
  const result = core.call.set_options(address);
  core.call.free(address);
  core.check(result);
}
