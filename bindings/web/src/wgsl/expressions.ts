// Reads GLSL's expressions, by precedence climbing.
import type { Context, Signature } from './context.js';
import { binary, builtIn, construct, unary } from './operators.js';
import {
  constantOf,
  converted,
  derived,
  isNumeric,
  listOf,
  renamed,
  shapeOf,
  type Type,
  type Value,
  vectorType,
  wgslType,
} from './values.js';

const PRECEDENCE = new Map(
  ['||', '&&', '|', '^', '&', '== !=', '< > <= >=', '<< >>', '+ -', '* / %'].flatMap((level, rank) =>
    level.split(' ').map((operator) => [operator, rank] as const),
  ),
);

function stored(c: Context, value: Value): Value {
  const code = c.temporary();
  c.lines.push(`let ${code} = ${value.code};`);
  return { code, type: value.type };
}

function assign(c: Context, target: Value, value: Value): Value {
  if (!target.variable) throw new Error(`${target.code} cannot be assigned`);
  target.variable.isAssigned = true;
  if (target.swizzle) {
    const { vector, letters } = target.swizzle;
    const { code } = stored(c, value);
    c.lines.push(...[...letters].map((letter, i) => `${vector}.${letter} = ${code}[${i}];`));
  } else {
    c.lines.push(`${target.code} = ${value.code};`);
  }
  return target;
}

function increment(c: Context, operator: string, target: Value): Value {
  const one = converted(constantOf('int', 1), shapeOf(target.type).scalar);
  return assign(c, target, binary(operator.slice(1), target, one));
}

/** An `out` argument that is not a whole local variable is copied in and out, as GLSL has it. */
function callWithOutputs(c: Context, callee: Signature, given: Value[]): Value {
  const copies: [Value, Value][] = [];
  const codes = given.map((value, i) => {
    if (!callee.parameters[i]?.isOut) return value.code;
    const { variable } = value;
    if (variable?.pointer && variable.code === value.code) {
      variable.isAssigned = true;
      return variable.pointer;
    }
    const copy = { code: c.temporary(), type: value.type };
    c.lines.push(`var ${copy.code} = ${value.code};`);
    copies.push([value, copy]);
    return `&${copy.code}`;
  });
  let result: Value = { code: `${callee.code}(${codes.join(', ')})`, type: callee.result };
  if (result.type === 'void') c.lines.push(`${result.code};`);
  else result = stored(c, result);
  for (const [target, copy] of copies) assign(c, target, copy);
  return result;
}

function call(c: Context, name: string): Value {
  const given: Value[] = [];
  while (!c.accept(')')) {
    given.push(expression(c));
    c.accept(',');
  }
  if (c.isType(name) || name.endsWith(']')) return construct(name, given);
  const callee = c.functions
    .get(name)
    ?.find(
      ({ parameters }) =>
        parameters.length === given.length && parameters.every((p, i) => p.type === given[i]?.type),
    );
  if (!callee) return builtIn(name, given);
  if (callee.result === 'void' || callee.parameters.some((p) => p.isOut))
    return callWithOutputs(c, callee, given);
  return { code: `${callee.code}(${listOf(given)})`, type: callee.result, isCostly: true };
}

function literal(token: string): Value {
  if (/u$/i.test(token)) return { code: token.toLowerCase(), type: 'uint' };
  if (/^(0x.*|\d+)$/i.test(token)) return constantOf('int', Number(token));
  return { code: `${token}f`, type: 'float' };
}

function primary(c: Context): Value {
  const token = c.next();
  if (token === '(') {
    const inner = expression(c);
    c.expect(')');
    return inner;
  }
  if (/^\.?\d/.test(token)) return literal(token);
  if (token === 'true' || token === 'false') return constantOf('bool', Number(token === 'true'));
  const name = c.isType(token) ? withLength(c, token) : token;
  return c.accept('(') ? call(c, name) : c.lookUp(token);
}

/** A field, a component or an element, which can be assigned if the whole can. */
const partOf = (whole: Value, code: string, type: Type): Value => ({
  ...derived(code, type, whole),
  ...(whole.variable && { variable: whole.variable }),
});

function member(c: Context, whole: Value, name: string): Value {
  const type = c.structs.get(whole.type)?.get(name);
  if (type) return partOf(whole, `${whole.code}.${renamed(name)}`, type);
  const part = partOf(whole, `${whole.code}.${name}`, vectorType(shapeOf(whole.type).scalar, name.length));
  return name.length > 1 ? { ...part, swizzle: { vector: whole.code, letters: name } } : part;
}

function element(whole: Value, index: Value): Value {
  const type = isNumeric(whole.type)
    ? shapeOf(whole.type).scalar
    : whole.type === 'mat2x3'
      ? 'vec3'
      : whole.type.replace(/\[\d+\]$/, '');
  return {
    ...partOf(whole, `${whole.code}[${index.code}]`, type),
    isCostly: whole.isCostly || index.isCostly || false,
  };
}

function operand(c: Context): Value {
  if (/^(\+\+|--)$/.test(c.peek())) return increment(c, c.next(), operand(c));
  if (/^[-+!~]$/.test(c.peek())) return unary(c.next(), operand(c));
  for (let value = primary(c); ; ) {
    if (c.accept('.')) {
      value = member(c, value, c.next());
    } else if (c.accept('[')) {
      value = element(value, expression(c));
      c.expect(']');
    } else if (/^(\+\+|--)$/.test(c.peek())) {
      const before = stored(c, value);
      increment(c, c.next(), value);
      value = before;
    } else {
      return value;
    }
  }
}

/** An expression, with the statements that must run before it. */
type Branch = [string, Value];

function choose(c: Context, condition: Value, yes: Branch, no: Branch): Value {
  if (condition.constant !== undefined) {
    const [lines, value] = condition.constant ? yes : no;
    if (lines) c.lines.push(lines);
    return value;
  }
  const { type } = yes[1];
  if (isNumeric(type) && [yes, no].every(([lines, value]) => !lines && !value.isCostly))
    return derived(`select(${listOf([no[1], yes[1], condition])})`, type, condition);
  const code = c.temporary();
  const arm = ([lines, value]: Branch) => `{ ${lines} ${code} = ${value.code}; }`;
  c.lines.push(`var ${code}: ${wgslType(type)}; if ${condition.code} ${arm(yes)} else ${arm(no)}`);
  return { code, type };
}

function shortCircuit(c: Context, operator: string, left: Value, right: Branch): Value {
  if (left.constant === undefined && !right[0])
    return derived(`(${left.code} ${operator} ${right[1].code})`, 'bool', left, right[1]);
  const settled: Branch = ['', constantOf('bool', Number(operator === '||'))];
  return operator === '&&' ? choose(c, left, right, settled) : choose(c, left, settled, right);
}

function operation(c: Context, leastRank: number): Value {
  let left = operand(c);
  for (let rank = PRECEDENCE.get(c.peek()) ?? -1; rank >= leastRank; rank = PRECEDENCE.get(c.peek()) ?? -1) {
    const operator = c.next();
    const right = () => operation(c, rank + 1);
    left =
      operator === '&&' || operator === '||'
        ? shortCircuit(c, operator, left, c.apart(right))
        : binary(operator, left, right());
  }
  return left;
}

export function expression(c: Context): Value {
  const left = operation(c, 0);
  if (c.accept('?')) {
    const yes = c.apart(() => expression(c));
    c.expect(':');
    return choose(
      c,
      left,
      yes,
      c.apart(() => expression(c)),
    );
  }
  if (!/^([-+*/%&|^]|<<|>>)?=$/.test(c.peek())) return left;
  const operator = c.next().slice(0, -1);
  const right = expression(c);
  return assign(c, left, operator ? binary(operator, left, right) : right);
}

/** Reads `[length]`, if that comes next. */
export function withLength(c: Context, type: Type): Type {
  if (!c.accept('[')) return type;
  const { constant } = expression(c);
  if (constant === undefined) throw new Error("an array's length must be constant");
  c.expect(']');
  return `${type}[${constant}]`;
}
