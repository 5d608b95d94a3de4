// GLSL's types, and expressions once they are in WGSL.

/** A GLSL type by its name, as `vec3`, a struct's, or `float[4]`. */
export type Type = string;

export interface Value {
  code: string;
  type: Type;
  /** Of an int or a bool that is known when translating. */
  constant?: number;
  /** It calls a function or reads a texture, so it must not run on a branch that is not taken. */
  isCostly?: boolean;
  /** The variable that it is, or is a part of. */
  variable?: Variable;
  /** Several components of a vector, which WGSL can read together but not assign. */
  swizzle?: { vector: string; letters: string };
}

export interface Variable {
  code: string;
  /** How to pass the whole of it to an `out` parameter, if that needs no copy. */
  pointer?: string;
  isAssigned?: boolean;
}

const SCALARS = { float: 'f32', int: 'i32', uint: 'u32', bool: 'bool' } as const;
type Scalar = keyof typeof SCALARS;
const PREFIXES = { float: '', int: 'i', uint: 'u', bool: 'b' } as const;

const OTHERS: Record<Type, string> = {
  mat2x3: 'mat2x3<f32>',
  sampler2D: 'texture_2d<f32>',
  usampler2D: 'texture_2d<u32>',
  sampler3D: 'texture_3d<f32>',
};

export const vectorType = (scalar: Scalar, size: number): Type =>
  size === 1 ? scalar : `${PREFIXES[scalar]}vec${size}`;

const SHAPES = new Map<Type, { scalar: Scalar; size: number }>();
for (const scalar of Object.keys(SCALARS) as Scalar[])
  for (let size = 1; size <= 4; size++) SHAPES.set(vectorType(scalar, size), { scalar, size });

export const isNumeric = (type: Type): boolean => SHAPES.has(type);
export const isBuiltInType = (type: Type): boolean => isNumeric(type) || Object.hasOwn(OTHERS, type);

/** Of a scalar or a vector. */
export function shapeOf(type: Type): { scalar: Scalar; size: number } {
  const shape = SHAPES.get(type);
  if (!shape) throw new Error(`${type} is no scalar or vector`);
  return shape;
}

/** WGSL reserves many words, but none that ends like this. */
export const renamed = (name: string): string => `${name}_`;

export function wgslType(type: Type): string {
  const [, element, length] = /^(.*)\[(\d+)\]$/.exec(type) ?? [];
  if (element) return `array<${wgslType(element)}, ${length}>`;
  if (!isNumeric(type)) return isBuiltInType(type) ? (OTHERS[type] as string) : renamed(type);
  const { scalar, size } = shapeOf(type);
  return size === 1 ? SCALARS[scalar] : `vec${size}<${SCALARS[scalar]}>`;
}

export function constantOf(type: 'int' | 'bool', number: number): Value {
  const constant = number | 0;
  if (type === 'bool') return { code: String(constant !== 0), type, constant: constant ? 1 : 0 };
  return { code: constant < 0 ? `i32(${constant})` : `${constant}i`, type, constant };
}

/** A value that is worked out from others. */
export const derived = (code: string, type: Type, ...operands: Value[]): Value => ({
  code,
  type,
  isCostly: operands.some((operand) => operand.isCostly),
});

/** The same numbers as another scalar type. A scalar fills a vector of `size`. */
export function converted(value: Value, scalar: Scalar, size = shapeOf(value.type).size): Value {
  const wrap = (inner: Value, type: Type) =>
    inner.type === type ? inner : derived(`${wgslType(type)}(${inner.code})`, type, inner);
  return wrap(wrap(value, vectorType(scalar, shapeOf(value.type).size)), vectorType(scalar, size));
}

export const listOf = (values: Value[]): string => values.map((value) => value.code).join(', ');
