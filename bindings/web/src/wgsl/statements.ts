// Reads GLSL's statements. A branch whose condition is known leaves only the arm that is taken.
import type { Context } from './context.js';
import { expression, withLength } from './expressions.js';
import { renamed, type Type, type Value, wgslType } from './values.js';

/** The names after a type, up to the semicolon. `emit` gets each one's WGSL. */
export function declarators(
  c: Context,
  base: Type,
  where: { isConstant: boolean; isGlobal: boolean },
  emit: (code: string, declaration: string) => void,
): void {
  do {
    const name = c.next();
    const code = renamed(name);
    const type = withLength(c, base);
    const initial = c.accept('=') ? expression(c) : undefined;
    if (where.isConstant && initial?.constant !== undefined) {
      c.declare(name, initial);
      continue;
    }
    const [fixed, free] = where.isGlobal ? ['const', 'var<private>'] : ['let', 'var'];
    emit(
      code,
      `${where.isConstant ? fixed : free} ${code}: ${wgslType(type)}${initial ? ` = ${initial.code}` : ''};`,
    );
    c.declare(name, { code, type, variable: where.isGlobal ? { code } : { code, pointer: `&${code}` } });
  } while (c.accept(','));
  c.expect(';');
}

function effects(c: Context, end: string): void {
  while (!c.accept(end)) {
    const value = expression(c);
    if (value.isCostly) c.lines.push(`_ = ${value.code};`);
    c.accept(',');
  }
}

function bracketed(c: Context): Value {
  c.expect('(');
  const value = expression(c);
  c.expect(')');
  return value;
}

/** Its WGSL, and whether it always ends in a jump. */
const arm = (c: Context): [string, boolean] =>
  c.apart(() => (c.accept('{') ? statementsToBrace(c) : statement(c)));
const body = (c: Context): string => arm(c)[0];

function block(c: Context, [lines, jumps]: [string, boolean]): boolean {
  if (lines) c.lines.push(`{\n${lines}\n}`);
  return jumps;
}

function ifStatement(c: Context): boolean {
  const condition = bracketed(c);
  const yes = arm(c);
  const no: [string, boolean] = c.accept('else') ? arm(c) : ['', false];
  if (condition.constant !== undefined) return block(c, condition.constant ? yes : no);
  c.lines.push(`if ${condition.code} {\n${yes[0]}\n}${no[0] && ` else {\n${no[0]}\n}`}`);
  return yes[1] && no[1];
}

const exitUnless = ([lines, condition]: [string, Value]) => `${lines} if !${condition.code} { break; }`;

function forStatement(c: Context): void {
  c.expect('(');
  statement(c);
  const test = c.peek() === ';' ? '' : exitUnless(c.apart(() => expression(c)));
  c.expect(';');
  const [step] = c.apart(() => effects(c, ')'));
  c.lines.push(`loop { ${test} {\n${body(c)}\n} continuing { ${step} } }`);
}

function doStatement(c: Context): void {
  const repeated = body(c);
  c.expect('while');
  const [lines, condition] = c.apart(() => bracketed(c));
  c.expect(';');
  c.lines.push(`loop { {\n${repeated}\n} continuing { ${lines} break if !${condition.code}; } }`);
}

function jump(c: Context): true {
  const word = c.next();
  const code = c.peek() === ';' ? '' : ` ${expression(c).code}`;
  c.expect(';');
  // After WGSL's discard the shader goes on. Only a main has one.
  c.lines.push(word === 'discard' ? 'discard; return;' : `${word}${code};`);
  return true;
}

/** Returns whether it always ends in a jump. */
function statement(c: Context): boolean {
  if (c.peek() === '{') return block(c, arm(c));
  if (c.accept('if')) return ifStatement(c);
  if (/^(return|break|continue|discard)$/.test(c.peek())) return jump(c);
  const isConstant = c.accept('const');
  if (c.isType(c.peek()) && c.peek(1) !== '(')
    declarators(c, withLength(c, c.next()), { isConstant, isGlobal: false }, (_, line) => c.lines.push(line));
  else if (c.accept('for')) c.lines.push(`{ ${c.apart(() => forStatement(c))[0]} }`);
  else if (c.accept('while'))
    c.lines.push(`loop { ${exitUnless(c.apart(() => bracketed(c)))} {\n${body(c)}\n} }`);
  else if (c.accept('do')) doStatement(c);
  else effects(c, ';');
  return false;
}

/** What follows a jump is read and dropped, since WGSL warns of it. */
export function statementsToBrace(c: Context): boolean {
  while (!c.accept('}')) {
    if (!statement(c)) continue;
    c.apart(() => statementsToBrace(c));
    return true;
  }
  return false;
}
