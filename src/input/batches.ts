import type { Finding } from '../diagnostics/finding.js';
import { isReadable } from './read.js';
import type { Source, SourceDocument } from './source.js';
import { splitDocuments } from './split.js';

const BATCH_LENGTH = 2 ** 17;

export function lengthOf(documents: readonly SourceDocument[]): number {
  return documents.reduce((sum, { start, end }) => sum + end - start, 0);
}

/** The documents of the sources, in order, in groups that take some milliseconds to check. */
export function batchesOf(sources: readonly Source[], findings: Finding[]): SourceDocument[][] {
  const batches: SourceDocument[][] = [];
  let room = 0;
  for (const source of sources) {
    for (const document of isReadable(source, findings) ? splitDocuments(source) : []) {
      if (room <= 0) {
        batches.push([]);
        room = BATCH_LENGTH;
      }
      batches.at(-1)?.push(document);
      room -= document.end - document.start;
    }
  }
  return batches;
}
