export type Scalar = null | boolean | number | bigint | string;

const WORDS = new Map<string, Scalar>([
  ...['~', 'null', 'Null', 'NULL'].map((word) => [word, null] as const),
  ...['y', 'Y', 'yes', 'Yes', 'YES', 'on', 'On', 'ON', 'true', 'True', 'TRUE'].map((word) => [word, true] as const),
  ...['n', 'N', 'no', 'No', 'NO', 'off', 'Off', 'OFF', 'false', 'False', 'FALSE'].map((word) => [word, false] as const),
]);

const SMALL_DECIMAL = /^(?:0|[1-9]\d{0,14})$/;
/** No number has these. They rule out most of what starts like one: `128Mi`, `100m`, `/etc` and `--flag`. */
const NOT_A_NUMBER = /[/:g-hj-mp-wyz]|^--/i;
const INTEGER = /^([-+]?)(?:(0[xX][\da-fA-F]+|0[bB][01]+|0[oO][0-7]+|[1-9]\d*)|0([0-7]*))$/;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;
const NOT_FINITE = /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;

/** What kubectl makes of text without quotes: YAML 1.1's booleans and octals, but no dates and no base 60. */
export function resolvePlain(text: string): Scalar {
  const first = text.charCodeAt(0);
  // A number starts with a digit, a sign or a dot, which all lie between `+` and `9` in ASCII.
  if (first >= 0x2b && first <= 0x39) return readNumber(text) ?? text;
  const word = text.length <= 5 ? WORDS.get(text) : undefined;
  return word === undefined ? text : word;
}

function readNumber(text: string): number | bigint | undefined {
  if (SMALL_DECIMAL.test(text)) return Number(text);
  if (NOT_A_NUMBER.test(text)) return undefined;
  if (NOT_FINITE.test(text)) return NaN;
  const digits = text.startsWith('.') ? text.replace(/(?<=\d)_(?=\d)/g, '') : text.replaceAll('_', '');
  const integer = INTEGER.exec(digits);
  if (integer) {
    const exact = BigInt(integer[2] ?? `0o0${integer[3]}`) * (integer[1] === '-' ? -1n : 1n);
    if (Number.isSafeInteger(Number(exact))) return Number(exact);
    if (exact >= -(2n ** 63n) && exact < 2n ** 63n) return exact;
  }
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : undefined;
}
