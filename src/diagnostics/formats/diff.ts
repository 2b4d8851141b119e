import { structuredPatch } from 'diff';
import type { Source } from '../../input/source.js';
import { splitDocuments } from '../../input/split.js';
import { lineExcerpt, mayHoldSecrets } from '../excerpt.js';
import { printable, printableLines, withoutCommands } from './printable.js';

const CONTEXT_LINES = 3;
const KEY_AND_VALUE = /^(\s*(?:- )*["']?[\w./-]+["']?:)(\s.*)?$/;
const SHOWN_BESIDE_SECRETS = /^\s*(?:- )?(?:apiVersion|kind): [\w./]+$/;

/** A unified diff, masked as excerpts are. Each document is compared alone, which keeps the cost linear. */
export function formatDiff(before: Source, after: Source): string {
  const [olds, news] = [piecesOf(before), piecesOf(after)];
  const lines = [`--- ${printable(before.name)}`, `+++ ${printable(after.name)}`];
  let [oldLine, newLine] = [0, 0];
  for (let index = 0; index < Math.max(olds.length, news.length); index++) {
    const [was, is] = [olds[index] ?? '', news[index] ?? ''];
    if (was !== is) lines.push(...hunksOf(was, is, oldLine, newLine));
    oldLine += was.split('\n').length - 1;
    newLine += is.split('\n').length - 1;
  }
  return withoutCommands(`${lines.join('\n')}\n`);
}

/** The whole text, cut after each document. */
function piecesOf(source: Source): string[] {
  const ends = [...Array.from(splitDocuments(source), ({ end }) => end), source.text.length];
  return ends.map((end, index) => source.text.slice(ends[index - 1] ?? 0, end));
}

function hunksOf(was: string, is: string, oldLine: number, newLine: number): string[] {
  const hasSecrets = mayHoldSecrets(was);
  // Beside secrets no line is shown that need not be: one inside a block of text can pass for a key.
  const context = hasSecrets ? 0 : CONTEXT_LINES;
  const { hunks } = structuredPatch('', '', was, is, undefined, undefined, { context });
  const [oldLines, newLines] = [shownLines(was, hasSecrets), shownLines(is, hasSecrets)];
  return hunks.map(({ oldStart, oldLines: oldCount, newStart, newLines: newCount, lines }) => {
    let [oldIndex, newIndex] = [oldStart - 1, newStart - 1];
    const body = lines.map((line) => {
      if (line.startsWith('\\')) return line;
      if (line.startsWith('+')) return `+${newLines(newIndex++)}`;
      if (line.startsWith(' ')) newIndex++;
      return line.charAt(0) + oldLines(oldIndex++);
    });
    const heading = `@@ -${range(oldLine + oldStart, oldCount)} +${range(newLine + newStart, newCount)} @@`;
    return [heading, ...body].join('\n');
  });
}

/** An empty range is named by the line before it. */
function range(start: number, length: number): string {
  return `${length === 0 ? start - 1 : start},${length}`;
}

/** Gives each line of a document as it may be shown. */
function shownLines(text: string, hasSecrets: boolean): (index: number) => string {
  const document = { source: { name: '', text }, start: 0, end: text.length };
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  return (index) => {
    const start = starts[index] ?? 0;
    const line = lineExcerpt(document, start, start, start).text;
    return printableLines(hasSecrets ? withoutValue(line) : line);
  };
}

function withoutValue(line: string): string {
  if (SHOWN_BESIDE_SECRETS.test(line)) return line;
  const [, key, value] = KEY_AND_VALUE.exec(line) ?? [];
  if (key === undefined) return line.replace(/\S.*/s, '***');
  return value === undefined ? key : key + (/^\s*["']/.test(value) ? ' "***"' : ' ***');
}
