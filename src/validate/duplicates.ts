import { finding, type Finding, type ObjectHeader } from '../diagnostics/finding.js';
import { lineReference } from '../diagnostics/locate.js';
import { readDocument } from '../input/read.js';
import type { SourceDocument } from '../input/source.js';
import { groupOf, type Manifest } from '../kubernetes/manifest.js';
import { getOrAdd, groupBy, sortedBy } from '../support/collections.js';
import { canonicalText, isObject, type Json } from '../support/json.js';

/**
 * Finds the objects that repeat another, and reports those that differ from it. Which one stays does not depend on
 * the order of the input. It reads the few that share a name once more, so that the caller need keep only headers.
 */
export function findDuplicates(
  headers: readonly ObjectHeader[],
  isFatal: (header: ObjectHeader) => boolean,
  findings: Finding[],
): { identical: Set<ObjectHeader>; differing: Set<ObjectHeader> } {
  const identical = new Set<ObjectHeader>();
  const differing = new Set<ObjectHeader>();
  const contentOf = contentReader();
  for (const namesakes of groupBy(headers, identityOf).values()) {
    if (namesakes.length === 1 || namesakes[0]?.name === '') continue;
    const versions = sortedBy(groupBy(namesakes, contentOf), ([content]) => content).map(([, copies]) => copies);
    for (const copies of versions) for (const copy of copies.slice(1)) identical.add(copy);
    const [kept, ...others] = versions.map(([first]) => first as ObjectHeader) as [ObjectHeader, ...ObjectHeader[]];
    for (const other of others) {
      differing.add(other);
      const item = kept.prefix.length > 0 ? ` (item ${Number(kept.prefix[1]) + 1})` : '';
      const message = `differs from the object of the same name at ${lineReference(kept.document.source, kept.document.start)}${item}`;
      const severity = isFatal(other) ? 'error' : 'warning';
      findings.push(finding('duplicate-object', { object: other, path: ['metadata', 'name'] }, message, { severity }));
    }
  }
  return { identical, differing };
}

function identityOf({ apiVersion, kind, namespace, name }: ObjectHeader): string {
  return `${groupOf(apiVersion)}/${kind}/${namespace ?? ''}/${name}`;
}

function contentReader(): (header: ObjectHeader) => string {
  const documents = new Map<SourceDocument, Map<unknown, Manifest>>();
  return ({ document, prefix }) => {
    const read = (): Map<unknown, Manifest> =>
      new Map(readDocument(document, []).map((manifest) => [manifest.header.prefix[1], manifest]));
    const objects = prefix.length > 0 ? getOrAdd(documents, document, read) : read();
    const { metadata, ...rest } = objects.get(prefix[1])?.written ?? {};
    // One copy may leave its namespace to the default.
    const sameMetadata: Json = isObject(metadata) ? { ...metadata, namespace: null } : null;
    return canonicalText({ ...rest, metadata: sameMetadata });
  };
}
