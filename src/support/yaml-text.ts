import { unicodeEscape } from './json.js';
import { memoize } from './memoize.js';

/** What some reader of YAML 1.1 or 1.2, kubectl's included, takes for a boolean, null, number, date or merge. */
const NOT_TEXT =
  /^(?:[yn]|yes|no|on|off|true|false|null|~|=|<<|[-+]?(?:\.(?:inf|nan)|[_.]*\d[\d_]*(?::[\d_]+)*(?:\.[\d_]*)?(?:e[-+]?[\d_]+)?|\.[\d_]*(?:e[-+]?\d+)?|e[-+]?\d+|0_*[xob][-+]?[\da-f_]+)|\d{4}-\d\d?-\d\d?(?:[t\s].*)?)$/i;
/** Most text is like this: too long to be a boolean, and with no sign of a number. */
const SIMPLE_WORD = /^(?![eE][-\d])[A-Za-z/][\w./:-]{4,}\w$/;
const PLAIN_SHAPE = /^(?!---|\.\.\.)(?:[^-?:,[\]{}#&*!|>'"%@` ]|-[^ ]).*(?<![: ])$/;
/** Control characters, other line breaks, byte order marks and lone surrogates: these need an escape. */
const UNPRINTABLE = /[^\t\n\x20-\x7e\xa1-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\u{10000}-\u{10ffff}]/u;
const EVERY_UNPRINTABLE = new RegExp(UNPRINTABLE, 'gu');
/** Longer text is always quoted, because the patterns above run out of stack on megabytes. */
const LONGEST_PLAIN_TEXT = 65_536;

/** Whether text can stand without quotes in block context, and reads back as itself under YAML 1.1 and 1.2. */
export function isPlainYaml(text: string): boolean {
  if (text.length > LONGEST_PLAIN_TEXT) return false;
  if (SIMPLE_WORD.test(text)) return true;
  return !/[\t\n]|: | #/.test(text) && PLAIN_SHAPE.test(text) && !NOT_TEXT.test(text) && !UNPRINTABLE.test(text);
}

/** A scalar on one line. */
export function yamlScalar(value: string | number | bigint | boolean | null): string {
  // YAML 1.1 reads an exponent only after a dot.
  if (typeof value === 'number' && !Number.isSafeInteger(value)) return String(value).replace(/^(-?\d+)e/, '$1.0e');
  if (typeof value !== 'string') return String(value);
  if (isPlainYaml(value)) return value;
  return JSON.stringify(value).replace(EVERY_UNPRINTABLE, unicodeEscape);
}

/** A value as block YAML, each line behind `indent`, with a final newline. Undefined properties are left out. */
export function toYaml(value: unknown, indent = ''): string {
  const pieces: string[] = [];
  // The pieces are joined once. With `+=`, V8 would keep each of them in memory for as long as the text lives.
  return addBlock(pieces, value, indent, indent) ? pieces.join('') : `${indent}${leafOf(value, `${indent}  `)}\n`;
}

/** Adds the lines of a list or mapping, with `lead` before the first. For a scalar or an empty one it gives false. */
function addBlock(pieces: string[], value: unknown, lead: string, indent: string): boolean {
  if (typeof value !== 'object' || value === null) return false;
  const start = pieces.length;
  const inner = deeper(indent);
  if (Array.isArray(value)) {
    for (const item of value) {
      const dash = `${pieces.length === start ? lead : indent}- `;
      if (!addBlock(pieces, item, dash, inner)) pieces.push(dash, leafOf(item, inner), '\n');
    }
    return pieces.length > start;
  }
  for (const key in value) {
    const item = (value as Record<string, unknown>)[key];
    if (item === undefined) continue;
    const colon = pieces.push(pieces.length === start ? lead : indent, keyOf(key, indent), ':\n') - 1;
    if (addBlock(pieces, item, inner, inner)) continue;
    pieces[colon] = ': ';
    pieces.push(leafOf(item, inner), '\n');
  }
  return pieces.length > start;
}

// The same few indents, keys and short values come up in every object, so each is made only once.
const deeper = memoize((indent: string) => `${indent}  `);
const rememberedScalar = memoize(yamlScalar);

function keyOf(key: string, indent: string): string {
  const text = rememberedScalar(key);
  // Readers look no further than 1024 characters for the colon of a key.
  return text.length > 1000 ? `? ${text}\n${indent}` : text;
}

function leafOf(value: unknown, indent: string): string {
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? '[]' : '{}';
  if (typeof value !== 'string') return yamlScalar(value as number);
  if (!fitsLiteralBlock(value)) return value.length < 8 ? rememberedScalar(value) : yamlScalar(value);
  const ending = value.endsWith('\n') ? (value.endsWith('\n\n') ? '+' : '') : '-';
  const lines = value.replace(/^(?=[^\n])/gm, indent);
  return `|${ending}\n${ending === '-' ? lines : lines.slice(0, -1)}`;
}

function fitsLiteralBlock(text: string): boolean {
  return text.includes('\n') && /^\n*[^ \t\n]/.test(text) && !/\n[ \t]+\n*$/.test(text) && !UNPRINTABLE.test(text);
}
