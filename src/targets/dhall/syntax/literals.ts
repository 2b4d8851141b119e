import { apply, list, record, type Expression } from './expression.js';
import { canBeLabel, label } from './labels.js';
import { quotedText } from './text.js';

export function bool(value: boolean): string {
  return value ? 'True' : 'False';
}

export function natural(value: number | bigint): string {
  return Number.isSafeInteger(value) ? String(value) : String(BigInt(value));
}

export function integer(value: number | bigint): string {
  return value < 0 ? natural(value) : `+${natural(value)}`;
}

export function double(value: number): string {
  const digits = String(value);
  return /[.e]/.test(digits) ? digits : `${digits}.0`;
}

/** `toMap { … }`, or the list that it stands for when there are no keys or one cannot be a label. */
export function mapLiteral(
  keys: readonly string[],
  valueAt: (key: string) => Expression,
  typeOf: () => Expression,
): Expression {
  if (keys.length > 0 && keys.every(canBeLabel))
    return apply('toMap', record(keys.map((key) => [label(key), valueAt(key)])));
  const entries = keys.map((key) =>
    record([
      ['mapKey', quotedText(key)],
      ['mapValue', valueAt(key)],
    ]),
  );
  return list(entries, typeOf);
}
