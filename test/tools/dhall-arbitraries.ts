import fc from 'fast-check';
import { custom, definition, object, struct } from '../targets/dhall/support.js';

const PIECES = [
  ...["'", "''", '$', '${', '{', '}', '"', '\\', '`', '--', '{-', '-}', '%', '.', '/', 'a', 'B', '0'],
  ...[
    '\n',
    '\n',
    '\n',
    '\r',
    '\t',
    ' ',
    '  ',
    '\0',
    '\x1b',
    '\x7f',
    '\x85',
    '\xa0',
    '\u2028',
    '\ufeff',
    '\uffff',
    'é',
    '😀',
  ],
];
const WORDS = ['mapKey', 'mapValue', 'Some', 'None', 'Type', 'default', 'in', 'toMap', 'True', 'JSON', '__proto__'];

const text = fc.oneof(
  { weight: 6, arbitrary: fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 12, size: 'max' }) },
  fc.string({ unit: 'binary' }),
  fc.string({ minLength: 60, maxLength: 90 }),
);
const key = fc.oneof(fc.constantFrom(...WORDS), fc.stringMatching(/^[a-c]{1,3}$/), fc.string({ maxLength: 4 }), text);
const mapOf = (values, maxLength = 4) => fc.array(fc.tuple(key, values), { maxLength }).map(Object.fromEntries);

const SCALARS = [
  { schema: { type: 'string' }, values: text },
  { schema: { type: 'boolean' }, values: fc.boolean() },
  { schema: { type: 'integer' }, values: fc.oneof(fc.nat(), fc.maxSafeInteger()) },
  { schema: { type: 'number' }, values: fc.oneof(fc.integer(), fc.double({ min: -1e15, max: 1e15, noNaN: true })) },
  { schema: { 'x-kubernetes-int-or-string': true }, values: fc.oneof(text, fc.integer()) },
];

const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 5 },
    fc.oneof(...SCALARS.map(({ values }) => values)),
    fc.array(fc.option(tie('json')), { maxLength: 3 }),
    mapOf(tie('json')),
  ),
}));

/** A schema for a CRD, with the values that it allows. */
const { shape } = fc.letrec((tie) => ({
  shape: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(...SCALARS, { schema: { 'x-kubernetes-preserve-unknown-fields': true }, values: json }),
    tie('shape').map(({ schema, values }) => ({
      schema: { type: 'array', items: { ...schema, nullable: true } },
      values: fc.array(fc.option(values), { maxLength: 3 }),
    })),
    tie('shape').map(({ schema, values }) => ({
      schema: { type: 'object', additionalProperties: schema },
      values: mapOf(values),
    })),
    { weight: 3, arbitrary: mapOf(fc.tuple(tie('shape'), fc.boolean())).map(structShape) },
  ),
}));

function structShape(fields) {
  const entries = Object.entries(fields);
  const required = entries.filter(([, [, isRequired]]) => isRequired).map(([name]) => name);
  const pairs = entries.map(([name, [{ values }, isRequired]]) =>
    fc.array(fc.tuple(fc.constant(name), values), { minLength: Number(isRequired), maxLength: 1 }),
  );
  return {
    schema: struct(Object.fromEntries(entries.map(([name, [{ schema }]]) => [name, schema])), { required }),
    values: fc.tuple(...pairs).map((present) => Object.fromEntries(present.flat())),
  };
}

const widgets = shape.chain(({ schema, values }) =>
  fc
    .array(values, { minLength: 2, maxLength: 4 })
    .map((specs) => [definition('Widget', schema), ...specs.map((spec, n) => custom('Widget', `w${n}`, spec))]),
);

/** A CRD with its objects, an object with no schema, and built-in ones with any text in their names, keys and values. */
export const hostileObjects = fc
  .tuple(widgets, json, text, mapOf(text, 10), fc.array(text, { minLength: 100, maxLength: 100 }))
  .map(([typed, untyped, name, data, texts]) => [
    ...typed,
    custom('Gadget', 'g', untyped),
    object('v1', 'Secret', `s${name}`, { stringData: data }),
    object('v1', 'ConfigMap', `${name}c`, { metadata: { annotations: data }, data: { ...texts } }),
  ]);
