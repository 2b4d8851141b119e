import { Budget } from '../budget.js';
import { checkTypes, type Program } from './check.js';
import type { Declaration } from './declarations.js';
import { parse } from './parse.js';
import { CompileError } from './tree.js';
import { formatType, optionalOf, type CelType } from './types.js';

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

function wrongResult(wanted: string, type: CelType): string {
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
