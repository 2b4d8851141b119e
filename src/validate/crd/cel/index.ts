import { Budget, Undecided } from '../budget.js';
import { checkTypes, type Program } from './check.js';
import type { Declaration } from './declarations.js';
import { parse } from './parse.js';
import { CompileError } from './tree.js';
import { DYN, formatType, optionalOf, type CelType } from './types.js';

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

function wrongResult(wanted: string | undefined, type: CelType): string {
  const found = type.name === 'dyn' ? `a value of any type; wrap it in ${wanted}()` : formatType(type);
  return `it must give a ${wanted}, but gives ${found}`;
}

/** Throws a `CompileError` where the server would refuse the text, and `Undecided` where we cannot tell. */
export function compile(source: string, { self, optionalOldSelf, result }: CompileOptions): Program {
  const variables = new Map([
    ['self', self.type],
    ['oldSelf', optionalOldSelf ? optionalOf(self.type) : self.type],
  ]);
  const program = checkTypes(parse(source), variables, Budget.for(source));
  const { type } = program.expression;
  if (type.name !== result) throw new CompileError(wrongResult(result, type));
  return program;
}

/**
 * What is certainly wrong with an expression that has no schema behind it.
 * @param untyped Variables that the server, too, takes for `dyn`.
 * @param typed Variables whose types only the server knows.
 */
export function faultOf(
  source: string,
  { untyped, typed }: Readonly<Record<'untyped' | 'typed', readonly string[]>>,
  results?: readonly string[],
): string | undefined {
  try {
    const tree = parse(source);
    // We lack the functions of this variable.
    if (source.includes('authorizer')) return undefined;
    const isVague = typed.some((name) => source.includes(name));
    const scope = new Map([...untyped, ...typed].map((name) => [name, DYN]));
    const { type } = checkTypes(tree, scope, Budget.for(source), isVague).expression;
    const fits = !results || results.includes(type.name) || (isVague && type.name === 'dyn');
    return fits ? undefined : wrongResult(results[0], type);
  } catch (error) {
    if (error instanceof Undecided) return undefined;
    if (error instanceof CompileError) return error.message;
    throw error;
  }
}
