import type { SourceDocument } from '../input/source.js';
import type { Excerpt } from './diagnostic.js';

const WIDTH = 120;
const MASK = '***';

const SECRET_KIND = /kind\W{1,9}(?:\w*secret|list)|stringData/i;
const SECRET_WORD = String.raw`(?:password|passwd|pwd|token|secret|(?:api|access|private|secret)[-_]?key)`;
const CREDENTIALS = new RegExp(
  String.raw`(?<=${SECRET_WORD}["']?\s?[=:]\s?)[^\s{[|>].*|(?<=:\/\/[^\s/:]*:)\S+(?=@)`,
  'gi',
);
const SECRET_VARIABLE = new RegExp(String.raw`name\W+\w*(?:${SECRET_WORD}|_PASS|_KEY)\w*\W+value\W`, 'i');

/** Whether a document may hold a Secret's values. One with no kind may be a piece of a Secret beside it. */
export function mayHoldSecrets(text: string): boolean {
  return SECRET_KIND.test(text) || !/\bkind["']?:/.test(text);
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
  const isSecretVariable = SECRET_VARIABLE.test(source.text.slice(Math.max(first, from - WIDTH), from + line.length));
  const hide = (secret: string): string => '*'.repeat(secret.length);
  const masked = (isSecretVariable ? line.replace(/(?<=value["']?: ?).+/, hide) : line).replace(CREDENTIALS, hide);
  const clip = start - from > WIDTH * 0.75 ? start - from - WIDTH / 2 : 0;
  const text = masked.slice(clip, clip + WIDTH).trimEnd();
  const column = start - from - clip;
  return { text, start: column, length: Math.max(1, Math.min(end - start, text.length - column)) };
}
