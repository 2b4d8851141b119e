import { own } from '../../../support/json.js';
import { FORMATS } from '../../schemas/formats.js';

/** Times and durations are counted in nanoseconds. */
export const SECOND = 1_000_000_000n;
const HOUR = 3600n * SECOND;

const GO_UNITS: Readonly<Record<string, bigint>> = {
  ns: 1n,
  us: 1000n,
  µs: 1000n,
  μs: 1000n,
  ms: 1_000_000n,
  s: SECOND,
  m: 60n * SECOND,
  h: HOUR,
};

const SPELT_UNITS: readonly (readonly [RegExp, bigint])[] = [
  [/^(ns$|nano)/, 1n],
  [/^([uµ]s$|micro)/, 1000n],
  [/^(ms$|milli)/, 1_000_000n],
  [/^(s$|sec)/, SECOND],
  [/^(m$|min)/, 60n * SECOND],
  [/^(hr?$|hour)/, HOUR],
  [/^(d$|day)/, 24n * HOUR],
  [/^(wk?$|week)/, 7n * 24n * HOUR],
];

/** As Go's `time.ParseDuration`: `1h30m`, `-1.5s`. */
export function parseDuration(text: string): bigint | undefined {
  const unsigned = text.replace(/^[-+]/, '');
  if (unsigned === '0') return 0n;
  let [total, read] = [0n, 0];
  for (const [part, whole, fraction = '', name = ''] of unsigned.matchAll(/(\d{0,30})(?:\.(\d{0,30}))?([^\d.]+)/gy)) {
    const unit = own(GO_UNITS, name);
    if (!unit || (!whole && !fraction)) return undefined;
    total += (BigInt(whole + fraction) * unit) / 10n ** BigInt(fraction.length);
    read += part.length;
  }
  if (read === 0 || read < unsigned.length || total >= 2n ** 63n) return undefined;
  return text.startsWith('-') ? -total : total;
}

/** The format `duration`, which also takes any text with something like `3 days` in it. */
export function parseLooseDuration(text: string): bigint | undefined {
  let total = parseDuration(text);
  if (total !== undefined) return total;
  for (const [, amount = '', name = ''] of text.matchAll(/(?<!\d)(\d{1,18})\s*([a-zµ]+)/gi)) {
    const unit = SPELT_UNITS.find(([spelling]) => spelling.test(name.toLowerCase()))?.[1];
    if (unit) total = (total ?? 0n) + BigInt(amount) * unit;
  }
  return total;
}

/** RFC 3339, counted from 1970. */
export function parseTimestamp(text: string): bigint | undefined {
  const fraction = /[.,](\d+)/.exec(text)?.[1] ?? '';
  const milliseconds = Date.parse(text.replace(/[.,]\d+/, ''));
  if (!FORMATS['date-time'].validate(text as never) || Number.isNaN(milliseconds)) return undefined;
  return BigInt(milliseconds) * 1_000_000n + BigInt(fraction.slice(0, 9).padEnd(9, '0'));
}
