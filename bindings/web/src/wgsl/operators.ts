// GLSL's operators, constructors and built-in functions, on values that are already translated.
import {
  constantOf,
  converted,
  derived,
  isNumeric,
  listOf,
  shapeOf,
  type Type,
  type Value,
  vectorType,
  wgslType,
} from './values.js';

const FOLDS: Record<string, (a: number, b: number) => number | boolean> = {
  '*': Math.imul,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '<<': (a, b) => a << b,
  '>>': (a, b) => a >> b,
  '&': (a, b) => a & b,
  '^': (a, b) => a ^ b,
  '|': (a, b) => a | b,
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
};

export function binary(operator: string, left: Value, right: Value): Value {
  if (left.constant !== undefined && right.constant !== undefined) {
    const result = FOLDS[operator]?.(left.constant, right.constant);
    return constantOf(typeof result === 'boolean' ? 'bool' : 'int', Number(result));
  }
  const join = (a: Value, b: Value, type: Type) => derived(`(${a.code} ${operator} ${b.code})`, type, a, b);
  if (left.type === 'mat2x3' || right.type === 'mat2x3') return matrixBinary(operator, left, right);
  const { scalar } = shapeOf(left.type);
  const size = Math.max(shapeOf(left.type).size, shapeOf(right.type).size);
  if (/^([<>]=?|[=!]=)$/.test(operator)) {
    const each = join(left, right, 'bool');
    return size === 1 ? each : derived(`${operator === '==' ? 'all' : 'any'}${each.code}`, 'bool', each);
  }
  const isShift = operator === '<<' || operator === '>>';
  return join(
    converted(left, scalar, size),
    converted(right, isShift ? 'uint' : scalar, size),
    vectorType(scalar, size),
  );
}

function matrixBinary(operator: string, left: Value, right: Value): Value {
  const hasScalar = left.type === 'float' || right.type === 'float';
  if (operator === '/' && right.type === 'float')
    return derived(`(${left.code} * (1f / ${right.code}))`, 'mat2x3', left, right);
  if (hasScalar ? operator !== '*' : left.type !== right.type || !'+-'.includes(operator))
    throw new Error(`${left.type} ${operator} ${right.type} is not supported`);
  return derived(`(${left.code} ${operator} ${right.code})`, 'mat2x3', left, right);
}

export function unary(operator: string, value: Value): Value {
  if (operator === '+') return value;
  if (value.constant === undefined) return derived(`(${operator}${value.code})`, value.type, value);
  if (operator === '!') return constantOf('bool', value.constant ? 0 : 1);
  return constantOf('int', operator === '-' ? -value.constant : ~value.constant);
}

/** Of any type. GLSL converts the parts of a vector, and drops those that are left over. */
export function construct(type: Type, parts: Value[]): Value {
  const [first] = parts as [Value];
  if (type === 'mat2x3' && parts.length === 1)
    return derived(`(mat2x3<f32>(1, 0, 0, 0, 1, 0) * ${first.code})`, type, first);
  if (!isNumeric(type)) return derived(`${wgslType(type)}(${listOf(parts)})`, type, ...parts);
  if (first.constant !== undefined && (type === 'int' || type === 'bool'))
    return constantOf(type, first.constant);
  const { scalar, size } = shapeOf(type);
  if (parts.length > 1)
    return derived(
      `${wgslType(type)}(${listOf(parts.map((part) => converted(part, scalar)))})`,
      type,
      ...parts,
    );
  const given = shapeOf(first.type);
  const kept = given.size > size ? `${first.code}.${'xyz'.slice(0, size)}` : first.code;
  return converted(derived(kept, vectorType(given.scalar, Math.min(size, given.size)), first), scalar, size);
}

/** These have the same name in WGSL, and work on each component. */
const COMPONENTWISE =
  /^(abs|ceil|clamp|exp2?|floor|fract|log2?|max|min|mix|normalize|pow|sign|smoothstep|sqrt|step|cross)$/;
const RENAMED: Record<string, string> = { roundEven: 'round', faceforward: 'faceForward' };
const BITCASTS = {
  floatBitsToInt: 'int',
  floatBitsToUint: 'uint',
  intBitsToFloat: 'float',
  uintBitsToFloat: 'float',
} as const;

function textureCall(name: string, parts: Value[]): Value {
  const [texture] = parts as [Value];
  const isSize = name === 'textureSize';
  const type = isSize
    ? texture.type === 'sampler3D'
      ? 'ivec3'
      : 'ivec2'
    : texture.type[0] === 'u'
      ? 'uvec4'
      : 'vec4';
  // A sampler that the pass does not list is only read in code that never runs.
  if (texture.code === '') return { code: `${wgslType(type)}(${isSize ? 1 : 0})`, type };
  const code = isSize
    ? `${wgslType(type)}(textureDimensions(${listOf(parts)}))`
    : `textureLoad(${listOf(parts)})`;
  return { code, type, isCostly: true };
}

export function builtIn(name: string, parts: Value[]): Value {
  if (name === 'texelFetch' || name === 'textureSize') return textureCall(name, parts);
  const [first, second, third] = parts as [Value, Value, Value | undefined];
  const { scalar } = shapeOf(first.type);
  const size = Math.max(...parts.map((part) => shapeOf(part.type).size));
  if (name === 'dot' || name === 'length') return derived(`${name}(${listOf(parts)})`, 'float', ...parts);
  if (name === 'greaterThanEqual')
    return derived(`(${first.code} >= ${second.code})`, vectorType('bool', size), ...parts);
  if (name === 'mix' && third && shapeOf(third.type).scalar === 'bool')
    return derived(`select(${listOf(parts)})`, first.type, ...parts);
  if (name in BITCASTS) {
    const type = vectorType(BITCASTS[name as keyof typeof BITCASTS], size);
    return derived(`bitcast<${wgslType(type)}>(${first.code})`, type, first);
  }
  const own = COMPONENTWISE.test(name) ? name : RENAMED[name];
  if (!own) throw new Error(`there is no function ${name}(${parts.map((part) => part.type).join(', ')})`);
  const widened = parts.map((part) => converted(part, scalar, size));
  return derived(`${own}(${listOf(widened)})`, vectorType(scalar, size), ...parts);
}
