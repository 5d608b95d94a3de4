// Where the translation is in the tokens, what is in scope there, and the statements so far.
import { isBuiltInType, type Type, type Value } from './values.js';

export interface Parameter {
  name: string;
  type: Type;
  isOut: boolean;
}

export interface Signature {
  code: string;
  result: Type;
  parameters: Parameter[];
}

export class Context {
  at = 0;
  readonly structs = new Map<string, Map<string, Type>>();
  readonly functions = new Map<string, Signature[]>();
  /** WGSL has no side effects or branches inside an expression, so those also come here. */
  lines: string[] = [];
  #scopes = [new Map<string, Value>()];
  #temporaries = 0;

  constructor(readonly tokens: string[]) {}

  peek(ahead = 0): string {
    return this.tokens[this.at + ahead] ?? '';
  }

  next(): string {
    if (this.at >= this.tokens.length) throw new Error('the text ends too soon');
    return this.tokens[this.at++] as string;
  }

  accept(token: string): boolean {
    if (this.peek() !== token) return false;
    this.at++;
    return true;
  }

  expect(token: string): void {
    if (!this.accept(token)) throw new Error(`${token} is missing`);
  }

  isType(name: string): boolean {
    return isBuiltInType(name) || this.structs.has(name);
  }

  declare(name: string, value: Value): void {
    this.#scopes.at(-1)?.set(name, value);
  }

  lookUp(name: string): Value {
    for (let i = this.#scopes.length - 1; i >= 0; i--) {
      const value = this.#scopes[i]?.get(name);
      if (value) return value;
    }
    throw new Error(`${name} is not declared`);
  }

  temporary(): string {
    return `t${this.#temporaries++}`;
  }

  /** Runs `read` in a scope of its own, and hands back its statements in place of adding them. */
  apart<T>(read: () => T): [string, T] {
    const outer = this.lines;
    this.lines = [];
    this.#scopes.push(new Map());
    const result = read();
    const own = this.lines.join('\n');
    this.#scopes.pop();
    this.lines = outer;
    return [own, result];
  }
}
