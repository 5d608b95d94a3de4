// Turns a pass's GLSL ES 3.00 into WGSL, so that each formula is written once for every API.
//
// It takes the subset that Brume's shaders use, and trusts their types, which GLSL compilers check.
// It runs on each variant, whose switches are macros, and so only what that variant calls is left.
import { BrumeError } from '../error.js';
import { Context, type Parameter, type Signature } from './context.js';
import { expression, withLength } from './expressions.js';
import { preprocess } from './preprocess.js';
import { declarators, statementsToBrace } from './statements.js';
import { renamed, type Type, type Variable, wgslType } from './values.js';

/** The names of a shader's samplers and blocks, each at its slot. The others are empty. */
export interface Slots {
  inputs: readonly string[];
  blocks: readonly string[];
}

export interface Translation {
  /** Its entry point is `main`. Input n is binding n of group 0, and block n that of group 1. */
  code: string;
  /** The inputs that it reads. */
  inputs: { slot: number; type: Type }[];
}

/** The binding in group 1 of `uniform vec4 pass[]`. */
export const PASS_BINDING = 4;

class Module {
  /** What defines each name of the WGSL. A function is translated only if it is called. */
  readonly definitions = new Map<string, string | (() => string)>();
  readonly inputs = new Map<string, { slot: number; type: Type }>();
  readonly outputs: { code: string; field: string }[] = [];

  constructor(
    readonly c: Context,
    readonly slots: Slots,
  ) {}

  fields(name: string): Map<string, Type> {
    const { c } = this;
    const fields = new Map<string, Type>();
    c.expect('{');
    while (!c.accept('}')) {
      const type = c.next();
      do fields.set(c.next(), withLength(c, type));
      while (c.next() === ',');
    }
    c.expect(';');
    const list = [...fields].map(([field, type]) => `${renamed(field)}: ${wgslType(type)}`);
    this.definitions.set(renamed(name), `struct ${renamed(name)} { ${list.join(', ')} }`);
    return fields;
  }

  bindUniform(code: string, binding: number, type: Type): void {
    this.definitions.set(
      code,
      binding < 0 ? '' : `@group(1) @binding(${binding}) var<uniform> ${code}: ${wgslType(type)};`,
    );
  }

  block(): void {
    const name = this.c.next();
    const slot = this.slots.blocks.indexOf(name);
    for (const [field, type] of this.fields(name))
      this.c.declare(field, { code: `${name}.${renamed(field)}`, type });
    this.bindUniform(name, slot, name);
  }

  uniforms(): void {
    const { c } = this;
    c.accept('highp');
    const base = c.next();
    do {
      const name = c.next();
      const type = withLength(c, base);
      const slot = this.slots.inputs.indexOf(name);
      const code = slot >= 0 || name === 'pass' ? renamed(name) : '';
      c.declare(name, { code, type });
      if (name === 'pass') this.bindUniform(code, PASS_BINDING, type);
      if (slot < 0) continue;
      this.definitions.set(code, `@group(0) @binding(${slot}) var ${code}: ${wgslType(type)};`);
      this.inputs.set(code, { slot, type });
    } while (c.next() === ',');
  }

  globals(type: Type, isConstant: boolean): void {
    declarators(this.c, type, { isConstant, isGlobal: true }, (code, line) =>
      this.definitions.set(code, line),
    );
  }

  /** `layout(std140) uniform` or `layout(location = n) out`, from the bracket on. */
  laidOut(): void {
    const { c } = this;
    c.expect('(');
    const location = c.next() === 'location' && c.accept('=') ? c.next() : null;
    c.expect(')');
    c.expect(location ? 'out' : 'uniform');
    if (location) {
      const code = renamed(c.peek(1));
      this.outputs.push({ code, field: `@location(${location}) ${code}: ${wgslType(c.peek())}` });
      this.globals(c.next(), false);
    } else {
      this.block();
    }
  }

  parameters(): Parameter[] {
    const { c } = this;
    const parameters: Parameter[] = [];
    c.expect('(');
    c.accept('void');
    while (!c.accept(')')) {
      const isOut = c.accept('out') || c.accept('inout');
      const type = c.next();
      parameters.push({ isOut, name: c.next(), type: withLength(c, type) });
      c.accept(',');
    }
    return parameters;
  }

  /** A prototype, or a definition, whose body is skipped for now. */
  function(result: Type): void {
    const { c } = this;
    const name = c.next();
    const parameters = this.parameters();
    const overloads = c.functions.get(name) ?? [];
    const types = (list: Parameter[]) => list.map((parameter) => parameter.type).join();
    const known = overloads.find((other) => types(other.parameters) === types(parameters));
    const signature = { code: known?.code ?? `${name}_${overloads.length}`, result, parameters };
    if (!known) c.functions.set(name, [...overloads, signature]);
    if (c.accept(';')) return;
    const start = c.at;
    this.definitions.set(signature.code, () => this.body(signature, start));
    for (let depth = 0; c.at === start || depth > 0; ) {
      const token = c.next();
      depth += token === '{' ? 1 : token === '}' ? -1 : 0;
    }
  }

  /** WGSL's parameters cannot be assigned, so one that is gets a copy. */
  body({ code, result, parameters }: Signature, start: number): string {
    const { c } = this;
    const variables = parameters.map(({ name, isOut }): Variable => {
      const own = renamed(name);
      return isOut ? { code: `(*${own})`, pointer: own } : { code: own, pointer: `&${own}` };
    });
    c.at = start + 1;
    const [lines] = c.apart(() => {
      for (const [i, { name, type }] of parameters.entries()) {
        const variable = variables[i] as Variable;
        c.declare(name, { code: variable.code, type, variable });
      }
      statementsToBrace(c);
    });
    let copies = '';
    const list = parameters.map(({ name, type, isOut }, i) => {
      if (isOut) return `${renamed(name)}: ptr<function, ${wgslType(type)}>`;
      if (!variables[i]?.isAssigned) return `${renamed(name)}: ${wgslType(type)}`;
      copies += ` var ${renamed(name)} = p${i};`;
      return `p${i}: ${wgslType(type)}`;
    });
    return `fn ${code}(${list.join(', ')})${result === 'void' ? '' : ` -> ${wgslType(result)}`} {${copies}\n${lines}\n}`;
  }

  declaration(): void {
    const { c } = this;
    if (c.accept('precision')) c.at += 3;
    else if (c.accept('struct')) c.structs.set(c.peek(), this.fields(c.next()));
    else if (c.accept('layout')) this.laidOut();
    else if (c.accept('uniform')) this.uniforms();
    else if (c.accept('const')) this.globals(withLength(c, c.next()), true);
    else if (c.peek(2) === '(') this.function(c.next());
    else this.globals(withLength(c, c.next()), false);
  }

  entryPoint(): string {
    return `var<private> frag_coord: vec4<f32>;
struct Targets { ${this.outputs.map((output) => output.field).join(', ')} }
@fragment fn main(@builtin(position) position: vec4<f32>) -> Targets {
frag_coord = position;
main_0();
return Targets(${this.outputs.map((output) => output.code).join(', ')});
}`;
  }

  /** The entry point, and all that it reaches. */
  link(): Translation {
    const pieces = [this.entryPoint()];
    const inputs: Translation['inputs'] = [];
    for (const piece of pieces) {
      for (const name of piece.match(/(?<![.\w])\w+/g) ?? []) {
        const definition = this.definitions.get(name);
        if (definition === undefined) continue;
        this.definitions.delete(name);
        pieces.push(typeof definition === 'string' ? definition : definition());
        const input = this.inputs.get(name);
        if (input) inputs.push(input);
      }
    }
    return { code: pieces.join('\n'), inputs };
  }
}

export function translate(source: string, slots: Slots): Translation {
  const c = new Context(preprocess(source, (tokens) => Boolean(expression(new Context(tokens)).constant)));
  c.declare('gl_FragCoord', { code: 'frag_coord', type: 'vec4' });
  const module = new Module(c, slots);
  try {
    while (c.peek()) module.declaration();
    return module.link();
  } catch (cause) {
    const place = c.tokens.slice(Math.max(c.at - 8, 0), c.at + 4).join(' ');
    throw new BrumeError(
      `a shader cannot be turned into WGSL: ${(cause as Error).message}, near "${place}"`,
      { cause },
    );
  }
}
