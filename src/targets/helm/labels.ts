import type { Manifest } from '../../kubernetes/manifest.js';
import { isObject, type Json } from '../../support/json.js';
import { include, standardLabels } from './helpers.js';
import { followedBy, indented, inline, isMapping, mappingAt, type Mapping } from './template.js';

/**
 * Gives a function that adds to an object the standard labels that it lacks.
 * @param selecting The objects that may select other objects than pods by their labels, as a ServiceMonitor does.
 */
export function standardLabeller(
  selecting: readonly Manifest[],
  chart: string,
): (manifest: Manifest, tree: Mapping) => void {
  const standard = [...standardLabels(chart)];
  const all = (indent: string): string => indented(include(chart, 'labels', '.'), indent);
  const selected = new Set<string>();
  for (const { written } of selecting) collectSelectedLabels(written, selected);

  return (manifest, tree) => {
    const metadata = mappingAt(tree, ['metadata']);
    if (!metadata) return;
    const labels = isMapping(metadata.labels) ? metadata.labels : {};
    // A new label must not put an object within the reach of a selector.
    const couldSelect = (key: string): boolean =>
      manifest.kind === 'Pod' ? /\/(name|instance)$/.test(key) : selected.has(key);
    const added = standard.filter(([key]) => !Object.hasOwn(labels, key) && !couldSelect(key));
    if (added.length < standard.length) for (const [key, pipeline] of added) labels[key] = inline(pipeline);
    if (added.length > 0) metadata.labels = added.length < standard.length ? labels : followedBy(labels, all);
  };
}

function collectSelectedLabels(value: Json, keys: Set<string>): void {
  if (typeof value !== 'object' || value === null) return;
  if (isObject(value)) {
    if (isObject(value.matchLabels)) for (const key of Object.keys(value.matchLabels)) keys.add(key);
    if (typeof value.key === 'string' && 'operator' in value) keys.add(value.key);
  }
  for (const child of Object.values(value)) collectSelectedLabels(child, keys);
}
