import type { Manifest } from '../../kubernetes/manifest.js';
import { podTemplateOf } from '../../kubernetes/pod-template.js';
import type { Chart } from './chart.js';
import { camelKey } from './keys.js';
import { lastingName } from './names.js';
import { bindSecret } from './secrets.js';
import { isMapping, mappingAt, mappingsAt, type Mapping, type Node } from './template.js';
import { CLAIM_TEMPLATES_KEY, CLAIM_VALUES, CONTAINER_VALUES, INGRESS_HOST, POD_VALUES } from './value-table.js';
import { SECRET_VALUES, SECTIONS, WORKLOAD_VALUES, type ValueRow } from './value-table.js';
import type { Values } from './values.js';

const RESERVED_IN_WORKLOAD = new Set([
  CLAIM_TEMPLATES_KEY,
  ...Object.values(SECRET_VALUES).map(({ key }) => key),
  ...[...[...WORKLOAD_VALUES.values()].flat(), ...POD_VALUES, ...CONTAINER_VALUES, ...SECTIONS.values()].map(
    ({ key }) => key,
  ),
]);
const NONE = new Set<string>();

/** Moves the fields of the value table out of an object's tree, and into the chart's values under `key`. */
export function bindValues(manifest: Manifest, tree: Mapping, key: string, chart: Chart): void {
  if (!chart.containerKeys.has(key)) chart.containerKeys.set(key, []);
  const section = SECTIONS.get(manifest.kind);
  const title = `${manifest.kind} ${printable(lastingName(manifest))}`;
  const shared = chart.values.section(key);
  if (manifest.kind === 'Secret') return bindSecret(tree, title, shared, chart.secrets.section(key), chart.name);
  if (section?.isFlat) {
    const rows = section.rows.map((row) => ({ ...row, about: `${title}. ${row.about}` }));
    return bindRows(rows, tree, shared, chart);
  }
  const values = section ? shared.section(section.key) : shared;
  values.about = title;
  if (!section) return bindWorkload(manifest, tree, values, chart);
  if (manifest.kind === 'Ingress') bindHosts(tree, values, chart);
  bindRows(section.rows, tree, values, chart);
}

function bindRows(rows: readonly ValueRow[], root: Mapping, values: Values, { name: chart }: Chart): void {
  for (const { key, path, type, about, always } of rows) {
    const holder = mappingAt(root, path, path.length - 1);
    const last = path.at(-1) ?? '';
    if (!holder) continue;
    const field = holder[last] ?? null;
    // A mapping with nothing but fields that may be left out would render as null.
    if (field === null && !(always && Object.values(holder).some((other) => other !== null))) continue;
    const from = values.reference(key);
    const binding = field === null ? type.offer?.(from, chart) : type.bind(field, from, chart);
    if (!binding) continue;
    holder[last] = binding.node;
    values.set(key, binding.value, about);
  }
}

function bindWorkload(manifest: Manifest, tree: Mapping, values: Values, chart: Chart): void {
  bindRows(WORKLOAD_VALUES.get(manifest.kind) ?? [], tree, values, chart);
  const path = podTemplateOf(manifest)?.path;
  const pod = path && mappingAt(tree, path);
  if (!pod) return;

  const containers = mappingsAt(pod, ['spec', 'containers']);
  const isNamesake = (container: Mapping): boolean => `-${manifest.name}`.endsWith(`-${nameOf(container)}`);
  const main = containers.length === 1 ? containers[0] : containers.find(isNamesake);
  const all = [...containers, ...mappingsAt(pod, ['spec', 'initContainers'])].filter((each) => nameOf(each) !== '');
  const keys = chart.keys.assign(
    all.map((container) => ({
      id: `container ${values.path}/${nameOf(container)}`,
      scope: `containers of ${values.path}`,
      wanted: [...(container === main ? [''] : []), camelKey(nameOf(container), 'Container', RESERVED_IN_WORKLOAD)],
    })),
  );
  const hoisted = all[keys.indexOf('')];
  if (hoisted) bindRows(CONTAINER_VALUES, hoisted, values, chart);
  bindRows(POD_VALUES, pod, values, chart);
  all.forEach((container, index) => {
    const key = keys[index];
    if (!key) return;
    const own = values.section(key);
    own.about = `${index < containers.length ? 'Container' : 'Init container'} ${printable(nameOf(container))}`;
    chart.containerKeys.get(values.path)?.push(key);
    bindRows(CONTAINER_VALUES, container, own, chart);
  });
  bindClaimTemplates(tree, values, chart);
}

function bindClaimTemplates(tree: Mapping, values: Values, chart: Chart): void {
  const claims = mappingsAt(tree, ['spec', 'volumeClaimTemplates']);
  if (claims.length === 0) return;
  const section = values.section(CLAIM_TEMPLATES_KEY);
  section.about = 'Claim templates. Kubernetes refuses changes to them once the StatefulSet exists.';
  const names = claims.map((claim) => nameOf(claim.metadata));
  const keys = chart.keys.assign(
    names.map((name) => ({
      id: `claim ${values.path}/${name}`,
      scope: section.path,
      wanted: [camelKey(name, 'Claim', NONE)],
    })),
  );
  claims.forEach((claim, index) => bindRows(CLAIM_VALUES, claim, section.section(keys[index] ?? ''), chart));
}

function bindHosts(tree: Mapping, values: Values, chart: Chart): void {
  const rules = mappingsAt(tree, ['spec', 'rules']);
  const certificates = mappingsAt(tree, ['spec', 'tls']);
  const hostsOf = ({ hosts }: Mapping): Node[] => (Array.isArray(hosts) ? hosts : []);
  const named = [...rules.map(({ host }) => host), ...certificates.flatMap(hostsOf)];
  const hosts = [...new Set(named)].filter((host) => typeof host === 'string');
  const keys = chart.keys.assign(
    hosts.map((host) => ({
      id: `host ${values.path}/${host}`,
      scope: values.path,
      wanted: [INGRESS_HOST.key, camelKey(`${host.replace('*', 'wildcard').split('.')[0]}-host`, 'Site', NONE)],
    })),
  );
  const nodes = new Map<Node | undefined, Node>();
  hosts.forEach((host, index) => {
    const holder: Mapping = { host };
    bindRows([{ ...INGRESS_HOST, key: keys[index] ?? '' }], holder, values, chart);
    nodes.set(host, holder.host ?? host);
  });
  for (const rule of rules) if (nodes.has(rule.host)) rule.host = nodes.get(rule.host) ?? null;
  for (const list of certificates.map(hostsOf)) list.forEach((host, index) => (list[index] = nodes.get(host) ?? host));
}

function nameOf(node: Node | undefined): string {
  return isMapping(node) && typeof node.name === 'string' ? node.name : '';
}

/** Users' text inside a comment. */
function printable(name: string): string {
  return name.replace(/[^!-~]/g, '?');
}
