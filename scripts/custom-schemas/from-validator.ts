import type { ErrorObject } from 'ajv';
import type { Json } from '../../src/support/json.js';
import { valuesOf, type Schema } from '../../src/validate/crd/schema.js';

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
 * @param place Puts a value where `schema` stands, in an otherwise empty object.
 */
export function withConstraints(
  schema: Schema,
  validate: Validator,
  place = (value: Json): Json => value,
  pointer = '',
): Schema {
  const below = (inner: Schema, key: string | 0): Schema =>
    withConstraints(inner, validate, (value) => place(key === 0 ? [value] : { [key]: value }), `${pointer}/${key}`);
  const errors = (PROBES[schema.type ?? ''] ?? []).flatMap((probe) =>
    validate(place(probe)) ? [] : (validate.errors ?? []),
  );
  const constraints = errors.filter(({ instancePath }) => instancePath === pointer).map(keywordOf);
  const { properties, items } = schema;
  const values = valuesOf(schema);
  return {
    ...constraints.reduce((all, one) => ({ ...all, ...one }), schema),
    ...(items && { items: below(items, 0) }),
    ...(values && { additionalProperties: below(values, 'key') }),
    ...(properties && {
      properties: Object.fromEntries(Object.entries(properties).map(([name, inner]) => [name, below(inner, name)])),
    }),
  };
}
