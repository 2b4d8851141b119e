import type { Manifest } from '../../kubernetes/manifest.js';
import { WORKLOAD_GROUPS } from '../../kubernetes/pod-template.js';
import { compareText, groupBy } from '../../support/collections.js';
import type { Chart } from './chart.js';
import { camelKey, type Claim } from './keys.js';
import { lastingName, withoutChart } from './names.js';
import { SECTIONS } from './value-table.js';

/** Helm gives these a meaning, or the chart does. */
const RESERVED_AT_TOP = new Set(['global', 'tags', 'namespace']);

/** The top-level key of each built-in object that has values, in the order of `values.yaml`. */
export function keysOfObjects(manifests: readonly Manifest[], chart: Chart): Map<Manifest, string> {
  const owners = manifests.filter(({ kind }) => SECTIONS.has(kind) || WORKLOAD_GROUPS.has(kind));
  const keys = chart.keys.assign(claimsOf(owners, chart));
  const kinds = [...SECTIONS.keys()];
  const placed = owners
    .map((manifest, index) => ({ manifest, key: keys[index] ?? '', rank: kinds.indexOf(manifest.kind) }))
    .sort((a, b) => compareText(a.key, b.key) || a.rank - b.rank);
  return new Map(placed.map(({ manifest, key }) => [manifest, key]));
}

/** Objects of one name share a key, each kind with a section of its own. So do `web` and `web-config`. */
function claimsOf(owners: readonly Manifest[], chart: Chart): Claim[] {
  const named = owners.map((manifest) => {
    const { kind, namespace } = manifest;
    const name = lastingName(manifest);
    return { kind, namespace, name, stem: name.replace(SECTIONS.get(kind)?.ending ?? '', '') };
  });
  const families = new Map<string, { size: number; spansNamespaces: boolean }>();
  for (const [stem, members] of groupBy(named, ({ stem }) => stem)) {
    const spansNamespaces = members.some(({ namespace }) => namespace !== members[0]?.namespace);
    families.set(stem, { size: members.length, spansNamespaces });
  }
  return named.map(({ kind, namespace, name, stem }) => {
    const family = families.get(stem);
    const lead = family?.spansNamespaces ? `${namespace}-` : '';
    const names = [...(stem === name || family?.size === 1 ? [] : [stem]), name, `${name}-${kind}`];
    return {
      id: `${kind} ${namespace}/${name}`,
      scope: SECTIONS.get(kind)?.key ?? '',
      wanted: names.map((each) => camelKey(lead + withoutChart(each, chart.name), 'App', RESERVED_AT_TOP)),
    };
  });
}
