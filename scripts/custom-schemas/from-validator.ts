import type { ErrorObject } from 'ajv';
import type { Json } from '../../src/support/json.js';
import type { Schema } from '../../src/validate/crd/schema.js';
import { mapSchema } from './map-schema.js';

/** A model's compiled ajv validator. */
export type Validator = ((value: Json) => boolean) & { errors?: ErrorObject[] | null };

/** Values that between them break every bound and pattern that a field of the type can have. */
const PROBES: Readonly<Record<string, readonly Json[]>> = {
  number: [0.5, -1e15, 1e15],
  string: ['', '\0\n'.repeat(50_000)],
  array: [[], Array<Json>(2000).fill(null)],
};

function keywordOf({ keyword, params }: ErrorObject): Schema {
  if (keyword === 'type') return params.type === 'integer' ? { type: 'integer' } : {};
  if (keyword === 'pattern') return { pattern: params.pattern as string };
  return /^m(in|ax)(imum|Length|Items)$/.test(keyword) ? { [keyword]: params.limit as number } : {};
}

/**
 * Adds what TypeScript cannot say: integers, bounds and patterns. The packages hold these only as compiled code, so
 * they are read from the errors that it gives.
 */
export function withConstraints(schema: Schema, validate: Validator): Schema {
  return mapSchema(schema, (node, path) => {
    const pointer = path.map((step) => `/${step}`).join('');
    const errors = (PROBES[node.type ?? ''] ?? []).flatMap((probe) => {
      validate(path.reduceRight<Json>((inner, step) => (step === 0 ? [inner] : { [step]: inner }), probe));
      return validate.errors?.filter(({ instancePath }) => instancePath === pointer) ?? [];
    });
    return errors.reduce((all, error) => ({ ...all, ...keywordOf(error) }), node);
  });
}
