import type { Field } from '../../../kubernetes/field.js';
import { listed } from '../../../support/words.js';
import { Budget } from '../../crd/budget.js';
import { attemptCompile } from '../../crd/cel/attempt-compile.js';
import { checkTypes } from '../../crd/cel/check.js';
import { parse } from '../../crd/cel/parse.js';
import { CompileError } from '../../crd/cel/tree.js';
import { DYN, formatType } from '../../crd/cel/types.js';

export interface Expression {
  readonly text: Field<string | undefined>;
  /** The variables in scope that the server, too, knows no type for. */
  readonly variables: readonly string[];
  /** The types that it may give. Any, when there is none. */
  readonly results: readonly string[];
}

/** The server has types for these, and we have not, so only the syntax of an expression that uses one is checked. */
const TYPED_VARIABLES = /\b(?:request|authorizer|namespaceObject|variables|device)\b/;

export function checkExpression({ text, variables, results }: Expression): void {
  attemptCompile(text, 'invalid-expression', (source) => {
    const tree = parse(source);
    if (TYPED_VARIABLES.test(source)) return;
    const scope = new Map(variables.map((name) => [name, DYN]));
    const { type } = checkTypes(tree, scope, Budget.for(source)).expression;
    if (results.length > 0 && !results.includes(type.name)) {
      throw new CompileError(`it must give a ${listed(results, 'or')}, but gives ${formatType(type)}`);
    }
  });
}
