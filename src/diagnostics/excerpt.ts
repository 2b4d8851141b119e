import type { SourceDocument } from '../input/source.js';
import type { Excerpt } from './diagnostic.js';

const WIDTH = 120;
const MASK = '***';

const SECRET_KIND = /kind\W{1,9}(?:\w*secret|list)|stringData/i;
const FLOW_AT_MARGIN = /^\uFEFF?\{/m;
const TYPE_KEYS = ['apiVersion', 'kind'].map((key) => ({
  anywhere: new RegExp(`\\b${key}["']? *:`, 'i'),
  atMargin: new RegExp(`^\uFEFF?["']?${key}["']? *:`, 'im'),
}));
const DATA_KEY = /^ {0,4}["']?data["']? *:|"data":/m;
const CONFIG_MAP_KIND = /kind\W+ConfigMap/;
const SECRET_WORD = String.raw`(?:password|passwd|pwd|token|secret|(?:api|access|private|secret)[-_]?key|_pass\b|_key\b)`;
const CREDENTIALS = new RegExp(
  String.raw`(?<=${SECRET_WORD}(?:_\w{1,40})?["']?\s?[=:]\s{0,40})[^\s{[|>].*|(?<=:\/\/[^\s/:]*:)\S+(?=@)`,
  'gi',
);
const SECRET_NAME = String.raw`name\W+\w*(?:${SECRET_WORD}|_PASS|_KEY)\w*`;
/** The key `value`, also when it is mistyped. */
const VALUE_KEY = String.raw`\bv[alue]{3,5}s?["']?:`;
const NAME_THEN_VALUE = new RegExp(String.raw`${SECRET_NAME}\W+${VALUE_KEY}`, 'i');
const VALUE_THEN_NAME = new RegExp(String.raw`^.*${VALUE_KEY}.*(?:\r?\n[ "']*)?${SECRET_NAME}`, 'i');
const VALUE = new RegExp(`(?<=${VALUE_KEY} *)[^ ].*`, 'i');

/**
 * Whether a document may hold a Secret's values. One that does not state its type at the margin may be a piece of a
 * Secret beside it, and one with `data` a Secret whose kind is misspelt or oddly written.
 */
export function mayHoldSecrets(text: string): boolean {
  return SECRET_KIND.test(text) || !statesType(text) || (DATA_KEY.test(text) && !CONFIG_MAP_KIND.test(text));
}

function statesType(text: string): boolean {
  const isFlow = FLOW_AT_MARGIN.test(text);
  return TYPE_KEYS.every(({ anywhere, atMargin }) => (isFlow ? anywhere : atMargin).test(text));
}

/** Stands for a line of a document with secrets, of which only the key is shown. */
export function keyExcerpt(key: string, column: number): Excerpt {
  const start = Math.min(column - 1, WIDTH / 4);
  const shown = key.slice(0, WIDTH);
  return { text: `${' '.repeat(start)}${shown}: ${MASK}`, start, length: shown.length };
}

/** The line around a span, clipped, with whatever looks like a credential masked. */
export function lineExcerpt(
  { source, start: first }: SourceDocument,
  lineStart: number,
  start: number,
  end: number,
): Excerpt {
  // Masking looks further than is shown, so that clipping cannot cut a value off from the word that marks it.
  const from = Math.max(lineStart, first, start - 4 * WIDTH);
  const line = /[^\r\n]*/.exec(source.text.slice(from, start + 4 * WIDTH))?.[0] ?? '';
  const isSecretVariable =
    NAME_THEN_VALUE.test(source.text.slice(Math.max(first, from - WIDTH), from + line.length)) ||
    VALUE_THEN_NAME.test(source.text.slice(from, from + line.length + WIDTH));
  const hide = (secret: string): string => '*'.repeat(secret.length);
  const masked = (isSecretVariable ? line.replace(VALUE, hide) : line).replace(CREDENTIALS, hide);
  const clip = start - from > WIDTH * 0.75 ? start - from - WIDTH / 2 : 0;
  const text = masked.slice(clip, clip + WIDTH).trimEnd();
  const column = start - from - clip;
  return { text, start: column, length: Math.max(1, Math.min(end - start, text.length - column)) };
}
