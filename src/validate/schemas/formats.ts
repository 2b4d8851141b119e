import { parseQuantity } from '../../kubernetes/quantity.js';
import type { Schema } from './definitions.js';

type Format = { readonly expected: string; readonly hint?: string } & (
  | { readonly type: 'string'; readonly validate: (value: string) => boolean }
  | { readonly type: 'number'; readonly validate: (value: number) => boolean }
);

const TIME =
  /^(\d{4})-(0[1-9]|1[0-2])-(\d\d)T(?:[01]?\d|2[0-3]):[0-5]\d:[0-5]\d(?:[.,]\d+)?(?:Z|[-+](?:[01]\d|2[0-4]):(?:[0-5]\d|60))$/;

/** RFC 3339, as Go's `time.Parse` reads it. */
function isTime(text: string): boolean {
  const [, year, month, day] = TIME.exec(text) ?? [];
  const date = new Date(0);
  date.setUTCFullYear(Number(year), Number(month) - 1, Number(day));
  return date.getUTCDate() === Number(day);
}

function isBase64(text: string): boolean {
  const joined = text.includes('\n') || text.includes('\r') ? text.replace(/[\r\n]/g, '') : text;
  return joined.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(joined);
}

const INT32: Format = {
  type: 'number',
  validate: (value) => value >= -(2 ** 31) && value < 2 ** 31,
  expected: 'an integer from -2147483648 to 2147483647',
};

/** In the form that ajv takes: each format is tried only on values of its `type`. */
export const FORMATS: Readonly<Record<NonNullable<Schema['format']>, Format>> = {
  int32: INT32,
  'int-or-string': INT32,
  int64: { type: 'number', validate: (value) => Math.abs(value) < 2 ** 63, expected: 'an integer that fits 64 bits' },
  quantity: {
    type: 'string',
    validate: (value) => parseQuantity(value) !== undefined,
    expected: 'a quantity, such as 250m, 0.5 or 512Mi',
    hint: 'Write a number and, with no space, one of the suffixes m, k, M, G, T, Ki, Mi, Gi or Ti.',
  },
  byte: {
    type: 'string',
    validate: isBase64,
    expected: 'padded base64',
    hint: 'Encode the value with "base64". A Secret takes plain text under "stringData", and a ConfigMap under "data".',
  },
  'date-time': { type: 'string', validate: isTime, expected: 'a time, such as 2025-01-31T08:00:00Z' },
  'date-time-micro': {
    type: 'string',
    validate: (value) => isTime(value) && /[.,]\d{6}\D/.test(value),
    expected: 'a time with six decimals, such as 2025-01-31T08:00:00.000000Z',
  },
};
