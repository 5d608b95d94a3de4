// Hands options to the scene file's own reader, in the form that native/tree.c describes.
import type { Core } from './core.js';
import { BrumeError } from './error.js';
import type { Options } from './keys.js';

const MAX_NESTING = 8;

const COLOR_KEY = /(^|\.)(color|background|ambient|sky)$/;

/** As three.js takes them: 0xff8800 and '#f80'. A small number may be meant as a brightness, and is refused. */
function colorText(value: unknown): unknown {
  if (typeof value === 'string') return value.replace(/^#(\w)(\w)(\w)$/, '#$1$1$2$2$3$3');
  const isHex = typeof value === 'number' && Number.isInteger(value) && (value === 0 || value >= 0xff);
  return isHex ? `#${value.toString(16).padStart(6, '0')}` : value;
}

function nodeOf(value: unknown, path: string, depth: number): string {
  if (depth > MAX_NESTING) throw new BrumeError(`${path} is nested too deeply`);
  if (typeof value !== 'object' || value === null) {
    const text = String((COLOR_KEY.test(path) ? colorText(value) : value) ?? '');
    return `t${text.replaceAll('\0', '\ufffd')}\0`;
  }
  if ('isObject3D' in value)
    throw new BrumeError(`${path} takes keys. An object of three.js goes in the scene, where Brume finds it`);
  // three.js's vectors and colours are iterable.
  if (Symbol.iterator in value) {
    const items = Array.from(value as Iterable<unknown>, (item) => nodeOf(item, `${path}[]`, depth + 1));
    return `l${items.length}\0${items.join('')}`;
  }
  const pairs = Object.entries(value)
    .filter(([, inner]) => inner !== undefined)
    .map(
      ([key, inner]) => nodeOf(key, path, depth) + nodeOf(inner, depth ? `${path}.${key}` : key, depth + 1),
    );
  return `m${pairs.length}\0${pairs.join('')}`;
}

export function checkOptions(options: Options): void {
  if (typeof options !== 'object' || !options || Array.isArray(options))
    throw new BrumeError(`the options must be an object, such as { fog: 'mist' }, not ${options}`);
}

/** The reader's messages are worded for a YAML file. */
const reworded = (message: string): string =>
  message
    .replace(/^options:0: /, '')
    .replace(', indented under ', ' within ')
    .replace('must be auto, ', 'must be ')
    .replace(/, so (indent it less|do not indent it)/, '');

export function setOptions(core: Core, options: Options): void {
  checkOptions(options);
  const text = new TextEncoder().encode(nodeOf(options, 'options', 0));
  const address = core.allocate(text.length);
  core.bytes.set(text, address);
  const result = core.call.set_options(address);
  core.call.free(address);
  if (!result) throw new BrumeError(reworded(core.text(core.call.message())));
}
