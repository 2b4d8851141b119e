import { isUtf8 } from 'node:buffer';
import { Boxed, fail, int, typeNameOf, uint, type CelValue } from '../values.js';
import { copiesFirst, overload, reading } from './overload.js';

const DOUBLE = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

function parseInteger(text: string, grammar: RegExp): bigint {
  return grammar.test(text) ? BigInt(text) : fail('the text is not an integer');
}

function truncate(value: number): bigint {
  return Number.isFinite(value) ? BigInt(Math.trunc(value)) : fail('integer overflow');
}

function parseDouble(text: string): number {
  if (/^[-+]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  if (/^nan$/i.test(text)) return NaN;
  return DOUBLE.test(text) && Number.isFinite(Number(text)) ? Number(text) : fail('the text is not a number');
}

function parseBool(text: string): boolean {
  if (/^(1|t|T|true|TRUE|True)$/.test(text)) return true;
  return /^(0|f|F|false|FALSE|False)$/.test(text) ? false : fail('the text is not a boolean');
}

/** As Go's `%g`. */
function formatDouble(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NaN' : value > 0 ? '+Inf' : '-Inf';
  const isPlain = value === 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6);
  return isPlain ? String(value) : value.toExponential().replace(/e([-+])(\d)$/, 'e$10$2');
}

const same = (value: CelValue): CelValue => value;

export const CONVERSIONS = [
  ...['int', 'uint', 'double', 'bool', 'string', 'bytes', 'duration', 'timestamp'].map((type) =>
    overload(`${type}(${type}): ${type}`, same),
  ),
  overload('dyn(A): dyn', same),
  overload('type(A): type', (value: CelValue) => new Boxed('type', typeNameOf(value))),
  overload('int(uint): int', ({ value }: Boxed<bigint>) => int(value)),
  overload('int(double): int', (value: number) => int(truncate(value))),
  overload('int(string): int', (text: string) => int(parseInteger(text, /^[-+]?\d{1,100}$/))),
  overload('uint(int): uint', uint),
  overload('uint(double): uint', (value: number) => uint(truncate(value))),
  overload('uint(string): uint', (text: string) => uint(parseInteger(text, /^\d{1,100}$/))),
  overload('double(int): double', Number),
  overload('double(uint): double', ({ value }: Boxed<bigint>) => Number(value)),
  overload('double(string): double', parseDouble),
  overload('bool(string): bool', parseBool),
  overload('string(int): string', String),
  overload('string(bool): string', String),
  overload('string(uint): string', ({ value }: Boxed<bigint>) => String(value)),
  overload('string(double): string', formatDouble),
  overload(
    'string(bytes): string',
    (bytes: Uint8Array) => (isUtf8(bytes) ? Buffer.from(bytes).toString() : fail('the bytes are not UTF-8')),
    copiesFirst,
  ),
  overload(
    'bytes(string): bytes',
    (text: string) => Buffer.from(text),
    ({ size }) => ({ cost: reading(size), size: size * 4 }),
  ),
];
