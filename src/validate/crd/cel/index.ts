import { Budget, Undecided } from '../budget.js';
import { checkTypes, type Program } from './check.js';
import type { Declaration } from './declarations.js';
import { parse } from './parse.js';
import { CompileError } from './tree.js';
import { DYN, formatType, optionalOf } from './types.js';

export { estimateCost } from './cost.js';
export { declare, mostInRequest, toCel, type Declaration } from './declarations.js';
export { evaluate } from './evaluate.js';
export { EvaluationError, optional, type CelValue } from './values.js';
export { CompileError, type Program };

export interface CompileOptions {
  readonly self: Declaration;
  readonly optionalOldSelf?: boolean;
  readonly result: 'bool' | 'string';
}

/** Throws a `CompileError` where the server would refuse the text, and `Undecided` where we cannot tell. */
export function compile(source: string, { self, optionalOldSelf, result }: CompileOptions): Program {
  const variables = new Map([
    ['self', self.type],
    ['oldSelf', optionalOldSelf ? optionalOf(self.type) : self.type],
  ]);
  const program = checkTypes(parse(source), variables, Budget.for(source));
  const { type } = program.expression;
  if (type.name !== result) throw new CompileError(`it must give a ${result}, but gives ${formatType(type)}`);
  return program;
}

/** What is certainly wrong with an expression whose variables have types that we do not know. */
export function faultOf(source: string, variables: readonly string[], results?: readonly string[]): string | undefined {
  try {
    const tree = parse(source);
    // We lack the functions of this variable.
    if (/\bauthorizer\b/.test(source)) return undefined;
    const scope = new Map(variables.map((name) => [name, DYN]));
    const { type } = checkTypes(tree, scope, Budget.for(source), true).expression;
    const fits = !results || type.name === 'dyn' || results.includes(type.name);
    return fits ? undefined : `it must give a ${results[0]}, but gives ${formatType(type)}`;
  } catch (error) {
    if (error instanceof Undecided) return undefined;
    if (error instanceof CompileError) return error.message;
    throw error;
  }
}
