import type { Overload } from './library/overload.js';
import type { CelType } from './types.js';
import type { CelValue } from './values.js';

/** A rule that the server refuses to compile. */
export class CompileError extends Error {}

/** What a loop makes of its items. */
export type Fold = 'all' | 'exists' | 'existsOne' | 'list' | 'map' | 'entries' | 'sort';

interface Shapes {
  literal: { value: CelValue };
  variable: { name: string };
  /** `presence` is `has(operand.field)`, and `optional` is `operand.?field`. */
  select: { operand: Expression; field: string; isKeyword: boolean; mode: 'value' | 'presence' | 'optional' };
  /** A method's receiver is its first argument. Of the overloads, the values choose one. */
  call: { name: string; args: readonly Expression[]; overloads: readonly Overload[] };
  list: { items: readonly Expression[] };
  map: { entries: readonly (readonly [Expression, Expression])[] };
  /** One variable holds a list's item or a map's key. Two hold the index or key, and the value. */
  loop: { fold: Fold; range: Expression; variables: readonly string[]; filter?: Expression; body: Expression };
  /** `optMap`, or `optFlatMap`, whose body gives an optional itself. */
  optionalMap: { operand: Expression; variable: string; body: Expression; flat: boolean };
}

export type Node<Kind extends keyof Shapes> = Readonly<{ kind: Kind; type: CelType } & Shapes[Kind]>;

/** An expression that has passed the type check, with its macros expanded. */
export type Expression = { [Kind in keyof Shapes]: Node<Kind> }[keyof Shapes];
