import type { Source, SourceDocument } from '../input/source.js';
import { textOf } from '../input/split.js';
import { pathFinder } from '../input/tree.js';
import { compareText, groupBy } from '../support/collections.js';
import type { Diagnostic, Excerpt } from './diagnostic.js';
import { keyExcerpt, lineExcerpt, mayHoldSecrets } from './excerpt.js';
import { documentOf, objectOf, type Finding, type Place } from './finding.js';
import { formatPath } from './path.js';

interface Position {
  readonly line: number;
  readonly column: number;
  readonly excerpt: Excerpt | undefined;
}

const lineStartsBySource = new WeakMap<Source, number[]>();

/** Works out lines, columns and excerpts, and sorts by them. Each document that has a finding is read once more. */
export function locate(findings: readonly Finding[]): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  for (const [document, group] of groupBy(findings, documentOf)) {
    const positionOf = document && positionsIn(document);
    for (const each of group) diagnostics.push(describe(each, each.place && positionOf?.(each.place)));
  }
  return diagnostics.sort(
    (a, b) =>
      compareText(a.file ?? '', b.file ?? '') ||
      (a.line ?? 0) - (b.line ?? 0) ||
      (a.column ?? 0) - (b.column ?? 0) ||
      compareText(a.code, b.code),
  );
}

/** `file:line` of an offset. */
export function lineReference(source: Source, offset: number): string {
  return `${source.name}:${lineAt(source, offset).line}`;
}

function describe(finding: Finding, position: Position | undefined): Diagnostic {
  const { severity, code, message, detail, hint, place } = finding;
  const object = objectOf(finding);
  return {
    severity,
    code,
    message,
    detail,
    hint,
    file: documentOf(finding)?.source.name,
    line: position?.line,
    column: position?.column,
    object: object && {
      apiVersion: object.apiVersion,
      kind: object.kind,
      namespace: object.namespace,
      name: object.name,
    },
    path: place && 'path' in place ? formatPath(place.hidesKey ? place.path.with(-1, '***') : place.path) : undefined,
    excerpt: position?.excerpt,
  };
}

function positionsIn(document: SourceDocument): (place: Place) => Position {
  const text = textOf(document);
  const hasSecrets = mayHoldSecrets(text);
  let find: ReturnType<typeof pathFinder> | undefined;

  function at(start: number, end: number, key?: string): Position {
    const { line, lineStart } = lineAt(document.source, start);
    const column = start - lineStart + 1;
    if (!hasSecrets) return { line, column, excerpt: lineExcerpt(document, lineStart, start, end) };
    return { line, column, excerpt: key === undefined ? undefined : keyExcerpt(key, column) };
  }

  return (place) => {
    if ('offset' in place) return at(place.offset, place.offset + 1);
    const { key, value } = place.keySpan
      ? { key: place.keySpan, value: place.keySpan }
      : (find ??= pathFinder(text))([...place.object.prefix, ...place.path]);
    const { start, end } = key ?? value;
    return at(document.start + start, document.start + end, key && (place.hidesKey ? '***' : text.slice(start, end)));
  };
}

function lineAt(source: Source, offset: number): { line: number; lineStart: number } {
  let starts = lineStartsBySource.get(source);
  if (!starts) lineStartsBySource.set(source, (starts = lineStartsOf(source.text)));
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return { line: low + 1, lineStart: Math.min(starts[low] ?? 0, offset) };
}

function lineStartsOf(text: string): number[] {
  const starts = [text.startsWith('\uFEFF') ? 1 : 0];
  for (let end = text.indexOf('\n'); end !== -1; end = text.indexOf('\n', end + 1)) starts.push(end + 1);
  return starts;
}
