import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from './browser.js';
import { pageFor } from './check.js';
import { randomFrom } from './random.js';
import { translate } from './translator.js';

const call = await pageFor('compilers.js');

test('every shader of a picture compiles on both APIs, with no warning', async () => {
  const fields = execFileSync(join(root, 'build/tests/web/print_web_shaders'), {
    encoding: 'utf8',
    maxBuffer: 1e8,
  }).split('\0');
  assert.ok(fields.length > 7 * 30);
  while (fields.length > 1) {
    const [name, inputs, blocks, text, ...preambles] = fields.splice(0, 7);
    if (name.startsWith('debug_')) continue;
    // The totals of colour always have three channels. WebGPU reads a cube's face with no copy.
    for (const preamble of name === 'color_totals' ? preambles.slice(2) : preambles) {
      assert.equal(await call('webglLog', preamble + text), '', name);
      if (name === 'copy_cube') continue;
      const { code } = translate(preamble + text, { inputs: inputs.split(','), blocks: blocks.split(',') });
      assert.equal(await call('webgpuLog', code), '', name);
    }
  }
});

/** What WGSL does otherwise than GLSL: side effects in expressions, outputs, swizzles and conversions. */
const PUZZLE = `#version 300 es
precision highp float;
precision highp int;
#define TWICE(x) ((x) + (x))
#define ON (TWICE(1) > 1)
#if !defined(ON) || 1 - 1
#define START 100
#elif ON
#define START 3
#else
#define START 200
#endif
layout(location = 0) out vec4 result;
struct pair { float first, rest[START]; };
const float table[2] = float[2](0.5, 4.0);
int calls = 0;
pair shared_pair;
bool counted(bool value) { calls++; return value; }
float bump(inout float x, out int whole) { x += 1.5; whole = int(x); return -x; }
float sum(float x) { x *= 2.0; return x; }
float sum(vec2 v) { return v.x + v.y; }
pair pair_of(float x) { pair p; p.first = x; for (int i = 0; i < START; i++) p.rest[i] = x + float(i); return p; }
void main() {
  int n = int(gl_FragCoord.x) + 1, whole;
  bool a = n > 5 && counted(true), b = n > 0 || counted(true), c = n > 0 && counted(false);
  float chosen = n > 0 ? sum(table[n]) : float(counted(true));
  shared_pair = pair_of(chosen);
  vec4 v = vec4(1, n, 2.5, true);
  float negated = bump(shared_pair.rest[n], whole);
  negated += bump(v.z, whole);
  v.xw = v.wz * 2.0;
  int steps = 0, k = 0;
  do { if (k == 1) continue; steps += k; } while (++k < 4);
  while (k-- > 2) steps <<= 1;
  uint bits = uint(n) << 4 | 3u ^ 1u & 7u;
  ivec2 halves = ivec2(7, -9) >> n;
  float x = steps > 0 ? 1.0 : 2.0;
  { float x = x + 1.0; v.y += x; }
  if (START == 3) v.y += 10.0; else return;
  result = vec4(float(calls + 10 * whole + 100 * steps + k) + float(a) + float(b) + float(c), negated + sum(v.xw) + shared_pair.rest[1],
                float(bits) + float(halves.x * halves.y) + v.y, mix(v.xy, vec2(5), greaterThanEqual(v.xy, vec2(9))).y + clamp(v, 0.0, 3.0).w + x);
}`;
const NO_SLOTS = { inputs: [], blocks: [] };

test("a translation gives what the browser's own GLSL compiler does", async () => {
  const expected = await call('runGlsl', PUZZLE);
  assert.deepEqual(expected, [2043, 6, 16, 9]);
  assert.deepEqual(await call('runWgsl', translate(PUZZLE, NO_SLOTS).code), expected);
});

test('a damaged shader ends in a translation or an error', () => {
  const random = randomFrom(18);
  const pieces = PUZZLE.split(/(?=\W)/);
  let refused = 0;
  for (let round = 0; round < 2000; round++) {
    const damaged = pieces.toSpliced(
      random(pieces.length),
      random(4),
      ...(random(2) ? [pieces[random(pieces.length)]] : []),
    );
    try {
      translate(damaged.join(''), NO_SLOTS);
    } catch (error) {
      assert.ok(error instanceof Error && !(error instanceof RangeError));
      refused++;
    }
  }
  assert.ok(refused > 500);
});
