// Joins the items that the kinds have read into one graph. Nothing changes it afterwards.
import { rootOf } from '../kubernetes/field.js';
import type { Manifest } from '../kubernetes/manifest.js';
import { LabelIndex, type Labels } from '../kubernetes/selectors.js';
import { POD_NAME_LABEL, POD_INDEX_LABEL } from '../kubernetes/well-known.js';
import { addTo, getOrAdd, groupBy, keyBy, sortedBy } from '../support/collections.js';
import { isObject, type Json } from '../support/json.js';
import { listed } from '../support/words.js';
import type { Autoscaler, Service, ServiceIndex, ServiceItem, Workload, WorkloadItem } from './model.js';
import { isHeadless, targetPortOf } from './services.js';

export interface Graph {
  readonly workloads: readonly Workload[];
  /** The workloads of each namespace, by their pods' labels. */
  readonly pods: ReadonlyMap<string, LabelIndex<Workload>>;
  readonly services: ServiceIndex;
}

/** A workload while its links are being made. */
interface Node extends WorkloadItem {
  services: Service[];
  autoscaler?: Autoscaler;
  linked: Manifest[];
}

/**
 * Thousands of Services that all select the same thousands of workloads would make millions of links. So a Service
 * skips a workload when it has passed this many others and the workload has this many Services already. Little is lost,
 * since a Service's name leads to only one workload.
 */
const MAX_LINKS = 16;

/** @param unknown The objects of kinds that are not known. */
export function link(
  items: readonly WorkloadItem[],
  services: readonly ServiceItem[],
  autoscalers: readonly Autoscaler[],
  unknown: readonly Manifest[],
): Graph {
  const replaced = new Set(items.map(({ replaces }) => replaces));
  const workloads = items
    .filter(({ manifest }) => !replaced.has(manifest))
    .map((item): Node => ({
      services: [],
      autoscaler: undefined,
      linked: [item.replaces, item.answeredIn].filter((each) => !!each),
      ...item,
    }));
  const byNamespace = groupBy(workloads, ({ manifest }) => manifest.namespace);
  const pods = new Map(Array.from(byNamespace, ([namespace, inside]) => [namespace, new LabelIndex(inside)]));
  const serviceIndex = linkServices(services, pods);
  linkAutoscalers(autoscalers, workloads);
  linkUnknown(unknown, workloads);
  return { workloads, pods, services: serviceIndex };
}

function linkServices(items: readonly ServiceItem[], pods: ReadonlyMap<string, LabelIndex<Node>>): ServiceIndex {
  const services = new Map<string, Map<string, Service>>();
  const selections = new Map<string, Node[]>();
  for (const item of items) {
    const { manifest, spec } = item;
    const selector = spec.value?.selector ?? {};
    const selected = getOrAdd(selections, `${manifest.namespace} ${JSON.stringify(selector)}`, () =>
      selectedBy(selector, pods.get(manifest.namespace)),
    );
    const service = { backends: backendsOf(item, selected), ...item };
    getOrAdd(services, manifest.namespace, () => new Map<string, Service>()).set(manifest.name, service);
    for (const workload of service.backends) {
      workload.services.push(service);
      workload.linked.push(manifest);
    }
    // The target reads this for each backend. It is taken here, since a Service may have none.
    spec.at('publishNotReadyAddresses').take();
    if (isHeadless(service))
      spec.at('clusterIP').drop('no-effect', 'its name gives one address, and no longer that of each replica');
  }
  return services;
}

function selectedBy(selector: Labels, pods: LabelIndex<Node> | undefined): Node[] {
  if (!pods || Object.keys(selector).length === 0) return [];
  const { [POD_NAME_LABEL]: podName, [POD_INDEX_LABEL]: podIndex, ...matchLabels } = selector;
  const selectsOneReplica = (podName ?? podIndex) !== undefined;
  const owner = podName?.replace(/-\d+$/, '');
  const hasReplica = ({ stateful, manifest: { name } }: Node): boolean => !!stateful && (owner ?? name) === name;
  return pods.select({ matchLabels }).filter((each) => !each.job && (!selectsOneReplica || hasReplica(each)));
}

function backendsOf({ manifest, spec }: ServiceItem, selected: readonly Node[]): readonly Node[] {
  if (spec.at('type').take() === 'ExternalName') {
    spec
      .at('externalName')
      .drop('host-rewritten', 'the name of this Service is replaced by its external name wherever it is a host');
    spec.at('ports').drop('no-effect', 'an external name has no ports of its own');
    return [];
  }
  const selector = spec.at('selector');
  selector.take();
  if (selected.length === 0) {
    const fault = selector.isSet()
      ? 'selects no running workload of the input'
      : 'has no selector, so it leads nowhere';
    spec.take();
    (selector.ifSet() ?? spec).report('dangling-reference', `this Service ${fault}`, {
      hint: 'Add its workload to the input, or correct the selector. For a server outside the cluster, use type: ExternalName.',
    });
  }
  if (selected.length < 2) return selected;

  const candidates = selected.filter(
    (each, position) => Math.min(position, each.services.length) < MAX_LINKS || each.manifest.name === manifest.name,
  );
  const backends = sortedBy(candidates, (workload) => preferenceOf(workload, spec));
  const names = backends.map((each) => each.manifest.name);
  const targets = selected.length > MAX_LINKS ? `${selected.length} workloads` : listed(names);
  selector.report(
    'several-backends',
    `this Service spreads calls over ${targets}, but its name now leads to ${names[0]} alone`,
  );
  return backends;
}

/** Sorts first the workload that a Service most likely stands for: `web` before `web-canary`. */
function preferenceOf(workload: Node, spec: Service['spec']): string {
  const criteria = [
    workload.replicas?.value !== 0,
    spec.value?.ports?.every((port) => targetPortOf(port, workload) !== undefined),
    workload.manifest.name === spec.manifest.name,
    !/canary|preview/.test(workload.manifest.name),
  ];
  return criteria.map((isMet) => (isMet ? 0 : 1)).join('');
}

/** Gives each workload its autoscaler, and reports those that point at nothing or at a workload that has one. */
function linkAutoscalers(autoscalers: readonly Autoscaler[], workloads: readonly Node[]): void {
  if (autoscalers.length === 0) return;
  const byName = keyBy(workloads, ({ manifest: { namespace, kind, name } }) => `${namespace}/${kind}/${name}`);
  const links = autoscalers.map((autoscaler) => {
    const { kind = 'Deployment', name = '' } = autoscaler.target.take() ?? {};
    autoscaler.target.at('apiVersion').drop('no-effect', 'the target is found by its kind and name');
    return { autoscaler, workload: byName.get(`${autoscaler.manifest.namespace}/${kind}/${name}`) };
  });
  // Of two autoscalers on one workload, the one with the workload's name is preferred, and then KEDA's.
  const preferred = sortedBy(links, ({ autoscaler: { manifest, type }, workload }) =>
    [manifest.name !== workload?.manifest.name, type !== 'keda'].join(),
  );
  for (const { autoscaler, workload } of preferred) {
    workload?.linked.push(autoscaler.manifest);
    if (workload && !workload.job && !workload.autoscaler) workload.autoscaler = autoscaler;
    else leaveOutAutoscaler(autoscaler, workload);
  }
}

function leaveOutAutoscaler({ manifest, target }: Autoscaler, workload: Node | undefined): void {
  rootOf(manifest).take();
  if (workload?.autoscaler)
    target.report(
      'second-autoscaler',
      `${workload.manifest.name} has the autoscaler ${workload.autoscaler.manifest.name} already, so this one is left out`,
    );
  else target.report('dangling-reference', 'this autoscaler points at no workload of the input that can be scaled');
}

/**
 * An object of an unknown kind that points at a workload or at its Service probably does something for it, as Knative's
 * SinkBinding sets a variable. It is left out, so its warning concerns that workload.
 */
function linkUnknown(unknown: readonly Manifest[], workloads: readonly Node[]): void {
  if (unknown.length === 0) return;
  const byName = new Map<string, Node[]>();
  for (const workload of workloads)
    for (const { kind, namespace, name } of [workload, ...workload.services].map(({ manifest }) => manifest))
      addTo(byName, `${namespace}/${kind}/${name}`, workload);
  for (const manifest of unknown)
    for (const target of targetsIn(manifest.value.spec, manifest.namespace))
      for (const workload of byName.get(target) ?? []) workload.linked.push(manifest);
}

/** The fields in which custom resources name what they act on. A list such as Flux's `healthChecks` only watches. */
const TARGET_FIELD = /^(?:\w*[rR]ef|subject|target|workload)$/;

/** Each as `namespace/kind/name`. */
function targetsIn(value: Json | undefined, ownNamespace: string, key = ''): string[] {
  if (typeof value !== 'object' || value === null) return [];
  const { kind, name, namespace } = isObject(value) && TARGET_FIELD.test(key) ? value : {};
  if (typeof kind === 'string' && typeof name === 'string')
    return [`${typeof namespace === 'string' ? namespace : ownNamespace}/${kind}/${name}`];
  return Object.entries(value).flatMap(([inner, each]) => targetsIn(each, ownNamespace, inner));
}
