import { finding, type Finding } from '../diagnostics/finding.js';
import type { Manifest } from '../kubernetes/manifest.js';
import type { SourceDocument } from './source.js';
import type { RepeatedKey } from './yaml-problem.js';

const MESSAGE = 'this key is repeated, and replaces the earlier value';

/** Reports each key on the object that holds it. One that is in none, such as a List's own, goes to `findings`. */
export function reportRepeatedKeys(
  keys: readonly RepeatedKey[],
  document: SourceDocument,
  manifests: readonly Manifest[],
  findings: Finding[],
): void {
  const byPrefix = new Map(manifests.map((manifest) => [manifest.header.prefix.join(), manifest]));
  for (const { path, start, end } of keys) {
    const key = path.at(-1);
    const hint =
      key === 'apiVersion' || key === 'kind' ? 'If a new object starts here, put "---" before it.' : undefined;
    const manifest = byPrefix.get('') ?? byPrefix.get(path.slice(0, 2).join());
    if (manifest) {
      const { header } = manifest;
      const place = { object: header, path: path.slice(header.prefix.length), keySpan: { start, end } };
      manifest.findings.push(finding('duplicate-key', place, MESSAGE, { hint }));
    } else findings.push(finding('duplicate-key', { document, offset: document.start + start }, MESSAGE, { hint }));
  }
}
