import { isObject, type Json } from '../../support/json.js';
import type { ChartObject } from './chart.js';
import { include, standardLabels } from './helpers.js';
import { followedBy, indented, inline, isMapping, mappingAt } from './template.js';

/** Gives each object the standard labels that it lacks. */
export function addStandardLabels(objects: readonly ChartObject[], chart: string): void {
  const standard = [...standardLabels(chart)];
  const all = (indent: string): string => indented(include(chart, 'labels', '.'), indent);
  const selected = new Set<string>();
  for (const { manifest, isCustom } of objects)
    if (isCustom || manifest.kind === 'ClusterRole') collectSelectedLabels(manifest.written, selected);

  for (const { manifest, tree } of objects) {
    const metadata = mappingAt(tree, ['metadata']);
    if (!metadata) continue;
    const labels = isMapping(metadata.labels) ? metadata.labels : {};
    // A new label must not put an object within the reach of a selector: a Service's, or a monitor's for example.
    const couldSelect = (key: string): boolean =>
      manifest.kind === 'Pod' ? /\/(name|instance)$/.test(key) : selected.has(key);
    const added = standard.filter(([key]) => !Object.hasOwn(labels, key) && !couldSelect(key));
    if (added.length < standard.length) for (const [key, pipeline] of added) labels[key] = inline(pipeline);
    if (added.length > 0) metadata.labels = added.length < standard.length ? labels : followedBy(labels, all);
  }
}

function collectSelectedLabels(value: Json, keys: Set<string>): void {
  if (typeof value !== 'object' || value === null) return;
  if (isObject(value)) {
    if (isObject(value.matchLabels)) for (const key of Object.keys(value.matchLabels)) keys.add(key);
    if (typeof value.key === 'string' && 'operator' in value) keys.add(value.key);
  }
  for (const child of Object.values(value)) collectSelectedLabels(child, keys);
}
