import type { Field } from '../../../../kubernetes/field.js';
import type { Manifest } from '../../../../kubernetes/manifest.js';
import { isEmptySelector, LabelIndex, type Labels } from '../../../../kubernetes/selectors.js';
import type * as k8s from '../../../../kubernetes/types.generated.js';
import { getOrAdd } from '../../../../support/collections.js';
import { metadataOf } from '../../annotations.js';
import type { Application, Place, Workload } from '../../model.js';
import { portNumberOf } from '../pod/ports.js';
import { isCidr } from './guards.js';

/** One rule of a NetworkPolicy, with its peers looked up. */
export interface PolicyRule {
  readonly place: Place;
  /** It names no peer, and so admits all. */
  readonly isOpen: boolean;
  /** It names every pod of the cluster. */
  hasEveryPod: boolean;
  /** The namespaces of which it names every pod. */
  readonly namespaces: Set<string>;
  readonly workloads: Set<Workload>;
  /** The peers that select pods, but none of the input. */
  readonly strangers: Place[];
  /** It names other namespaces, where a cluster's ingress controller may run. */
  looksAbroad: boolean;
  readonly blocks: k8s.IPBlock[];
  /** Empty for all ports. */
  readonly ports: readonly k8s.NetworkPolicyPort[];
}

/** What the policies that select a workload allow. A direction that none of them isolates is absent. */
export interface Isolation {
  ingress?: { readonly place: Place; readonly rules: PolicyRule[] };
  egress?: { readonly place: Place; readonly rules: PolicyRule[] };
}

type Namespaces = LabelIndex<{ name: string; labels: Labels }>;

export function readNetworkPolicies(app: Application): Map<Workload, Isolation> {
  const isolations = new Map<Workload, Isolation>();
  const namespaces = new LabelIndex(
    Array.from(app.pods.keys(), (name) => {
      const manifest = app.index.get('Namespace', '', name);
      return {
        name,
        labels: { ...(manifest && metadataOf(manifest).value?.labels), 'kubernetes.io/metadata.name': name },
      };
    }),
  );
  for (const manifest of app.index.ofKind('NetworkPolicy')) {
    const spec = manifest.root<k8s.NetworkPolicy>().at('spec');
    const selected = app.pods.get(manifest.namespace)?.select(spec.at('podSelector').take() ?? {}) ?? [];
    if (selected.length === 0) spec.drop('no-effect', 'this policy selects no workload of the input');
    const written = spec.at('policyTypes').take();
    const types = written?.length ? written : ['Ingress', ...(spec.value?.egress?.length ? ['Egress'] : [])];

    for (const [direction, type, peers] of [
      ['ingress', 'Ingress', 'from'],
      ['egress', 'Egress', 'to'],
    ] as const) {
      const list = spec.at(direction) as Field<
        (k8s.NetworkPolicyIngressRule & k8s.NetworkPolicyEgressRule)[] | undefined
      >;
      if (selected.length === 0) break;
      if (!types.includes(type)) {
        list.drop('no-effect', `policyTypes does not have ${type}`);
        continue;
      }
      const rules = list.items().map((rule) => readRule(rule, rule.at(peers).items(), manifest, namespaces, app));
      for (const workload of selected) {
        const isolation = getOrAdd(isolations, workload, (): Isolation => ({}));
        (isolation[direction] ??= { place: list, rules: [] }).rules.push(...rules);
        workload.related.add(manifest);
      }
    }
  }
  return isolations;
}

function readRule(
  place: Field<{ ports?: k8s.NetworkPolicyPort[] }>,
  peers: readonly Field<k8s.NetworkPolicyPeer>[],
  policy: Manifest,
  namespaces: Namespaces,
  { pods }: Application,
): PolicyRule {
  const rule: PolicyRule = {
    place,
    isOpen: peers.length === 0,
    hasEveryPod: false,
    namespaces: new Set(),
    workloads: new Set(),
    strangers: [],
    looksAbroad: false,
    blocks: [],
    ports: place.take().ports ?? [],
  };
  place.at('ports').drop('adjusted', 'between workloads the firewall admits callers, not ports');
  for (const peer of peers) {
    const { ipBlock, namespaceSelector, podSelector = {} } = peer.value;
    if (ipBlock) {
      if (isCidr(ipBlock.cidr) && (ipBlock.except ?? []).every(isCidr)) rule.blocks.push(ipBlock);
      continue;
    }
    const names = namespaceSelector ? namespaces.select(namespaceSelector).map(({ name }) => name) : [policy.namespace];
    const isWhole = isEmptySelector(podSelector);
    const found = isWhole ? [] : names.flatMap((name) => pods.get(name)?.select(podSelector) ?? []);
    const isStranger = (isWhole ? names : found).length === 0;
    if (isWhole) for (const name of names) rule.namespaces.add(name);
    for (const workload of found) rule.workloads.add(workload);
    if (isStranger) rule.strangers.push(peer);
    const isEveryPod = isWhole && namespaceSelector !== undefined && isEmptySelector(namespaceSelector);
    rule.hasEveryPod ||= isEveryPod;
    rule.looksAbroad ||=
      isEveryPod ||
      (isStranger && (namespaceSelector !== undefined || /ingress|gateway|traefik/.test(JSON.stringify(podSelector))));
  }
  return rule;
}

export function admitsPort({ ports }: PolicyRule, number: number, workload: Workload): boolean {
  const isIt = ({ port, endPort, protocol = 'TCP' }: k8s.NetworkPolicyPort): boolean => {
    const first = port === undefined ? number : portNumberOf(port, workload);
    return protocol === 'TCP' && first !== undefined && number >= first && number <= (endPort ?? first);
  };
  return ports.length === 0 || ports.some(isIt);
}
