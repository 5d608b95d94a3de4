// GLSL's preprocessor, as far as Brume's shaders use it. Their text has no comments.

const TOKEN =
  /0x[\da-f]+u?|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?u?|\w+|<<=?|>>=?|\+\+|--|&&|\|\||[-+*/%&|^<>=!]=|\S/gi;

interface Macro {
  parameters: string[] | null;
  body: string[];
}
type Macros = Map<string, Macro>;

const tokensOf = (text: string): string[] => text.match(TOKEN) ?? [];

/** Splits the arguments whose bracket is at `open`. Also returns where the closing one is. */
function argumentsAt(tokens: string[], open: number): [string[][], number] {
  const found: string[][] = [];
  for (let i = open, start = open + 1, depth = 0; i < tokens.length; i++) {
    if (tokens[i] === '(') depth++;
    if (tokens[i] === ')') depth--;
    if (depth === 0 || (depth === 1 && tokens[i] === ',')) {
      found.push(tokens.slice(start, i));
      start = i + 1;
    }
    if (depth === 0) return [found, i];
  }
  throw new Error(`the arguments of ${tokens[open - 1]} are not closed`);
}

/** Appends to `out`. `active` is the macros that are being expanded, which stay as they are. */
function expand(tokens: string[], macros: Macros, out: string[], active: string[] = []): string[] {
  for (let i = 0; i < tokens.length; i++) {
    const name = tokens[i] as string;
    const macro = macros.get(name);
    if (!macro || active.includes(name) || (macro.parameters && tokens[i + 1] !== '(')) {
      out.push(name);
      continue;
    }
    let { body } = macro;
    const { parameters } = macro;
    if (parameters) {
      const [given, end] = argumentsAt(tokens, i + 1);
      const values = given.map((value) => expand(value, macros, [], active));
      body = body.flatMap((token) => values[parameters.indexOf(token)] ?? token);
      i = end;
    }
    expand(body, macros, out, [...active, name]);
  }
  return out;
}

function define(macros: Macros, text: string): void {
  const [, name = '', list, body = ''] = /^(\w+)(?:\(([^)]*)\))?(.*)/.exec(text) ?? [];
  macros.set(name, {
    parameters: list === undefined ? null : (list.match(/\w+/g) ?? []),
    body: tokensOf(body),
  });
}

/** The tokens of an #if, with every name turned into a number. */
function conditionOf(directive: string, text: string, macros: Macros): string[] {
  if (directive.endsWith('def')) return [macros.has(text) === (directive === 'ifdef') ? '1' : '0'];
  const known = text.replace(/defined\((\w+)\)/g, (_, name: string) => (macros.has(name) ? '1' : '0'));
  return expand(tokensOf(known), macros, []).map((token) => (/^[a-z_]/i.test(token) ? '0' : token));
}

/** `isTrue` evaluates the tokens of a constant expression. */
export function preprocess(source: string, isTrue: (tokens: string[]) => boolean): string[] {
  const macros: Macros = new Map();
  const out: string[] = [];
  const branches: ('taking' | 'seeking' | 'done')[] = [];
  const isLive = () => branches.every((branch) => branch === 'taking');
  for (const piece of source.split(/^ *(#.*)$/m)) {
    const [, directive, text = ''] = /^# *(\w+) *(.*)/.exec(piece) ?? [];
    const holds = (name: string) => name === 'else' || isTrue(conditionOf(name, text, macros));
    if (directive?.startsWith('if')) {
      branches.push(!isLive() ? 'done' : holds(directive) ? 'taking' : 'seeking');
    } else if (directive === 'elif' || directive === 'else') {
      branches.push(branches.pop() !== 'seeking' ? 'done' : holds(directive) ? 'taking' : 'seeking');
    } else if (directive === 'endif') {
      branches.pop();
    } else if (isLive()) {
      if (directive === undefined) expand(tokensOf(piece), macros, out);
      else if (directive === 'define') define(macros, text);
      else if (directive === 'undef') macros.delete(text);
      else if (directive !== 'version') throw new Error(`#${directive} is not supported`);
    }
  }
  return out;
}
