import { FAILSAFE_SCHEMA, load, Type, type LoadOptions } from 'js-yaml';
import type { Json } from '../support/json.js';
import { memoize } from '../support/memoize.js';
import { MAX_DEPTH } from './limits.js';
import { resolvePlain, type Scalar } from './scalars.js';

export interface LoadedYaml {
  readonly value: Json;
  /** The value may hold a bigint or a NaN, neither of which JSON has. */
  readonly hasOddNumber: boolean;
}

/** Manifests repeat their keys and most short values. Each is resolved once, and its uses then share one string. */
const resolveShort = memoize(resolvePlain);
const LONGEST_SHORT = 64;

let hasOddNumber = false;

function scalarOf(text: string | null): Scalar {
  if (text === null) return null;
  const scalar = text.length <= LONGEST_SHORT ? resolveShort(text) : resolvePlain(text);
  hasOddNumber ||= typeof scalar === 'bigint' || Number.isNaN(scalar);
  return scalar;
}

function taggedScalar(name: string, ...types: string[]): Type {
  return new Type(`tag:yaml.org,2002:${name}`, {
    kind: 'scalar',
    resolve: (text: string | null) => types.includes(typeof scalarOf(text)),
    construct: scalarOf,
  });
}

const KUBECTL_SCHEMA = FAILSAFE_SCHEMA.extend({
  implicit: [new Type('tag:kubeferry:plain', { kind: 'scalar', construct: scalarOf })],
  explicit: [
    taggedScalar('null', 'object'),
    taggedScalar('bool', 'boolean'),
    taggedScalar('int', 'number', 'bigint'),
    taggedScalar('float', 'number', 'bigint'),
    new Type('tag:yaml.org,2002:binary', {
      kind: 'scalar',
      construct: (text: string | null) => Buffer.from(text ?? '', 'base64').toString(),
    }),
    // kubectl passes over any other tag, such as `!Ref`.
    ...(['scalar', 'sequence', 'mapping'] as const).map(
      (kind) => new Type('', { kind, multi: true, construct: (content: unknown) => content ?? '' }),
    ),
  ],
});

/** Loads one document with kubectl's scalars and tags. It throws js-yaml's exceptions. */
export function loadDialect(text: string, options?: Pick<LoadOptions, 'json' | 'listener'>): LoadedYaml {
  hasOddNumber = false;
  // js-yaml counts two levels more than we do: one for the leaf, and one for its first look at a line.
  const settings = { schema: KUBECTL_SCHEMA, maxDepth: MAX_DEPTH + 2, ...options };
  return { value: (load(text, settings) ?? null) as Json, hasOddNumber };
}
