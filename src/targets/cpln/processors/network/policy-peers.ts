import { isEmptySelector, LabelIndex, type Labels } from '../../../../kubernetes/selectors.js';
import type * as k8s from '../../../../kubernetes/types.generated.js';
import { getOrAdd, groupBy } from '../../../../support/collections.js';
import { metadataOf } from '../../annotations.js';
import type { Application, Workload } from '../../model.js';
import { isCidr } from './addresses.js';

/** Whom one rule of a NetworkPolicy names. */
export interface Peers {
  /** It names no peer, and so admits all. */
  readonly isOpen: boolean;
  /** It admits every pod of the cluster. */
  readonly hasEveryPod: boolean;
  /** The namespaces of which it names every pod. */
  readonly namespaces: ReadonlySet<string>;
  /** The workloads that it names by their labels. */
  readonly workloads: ReadonlySet<Workload>;
  readonly workloadsByGvc: ReadonlyMap<string, readonly Workload[]>;
  /** The positions of the peers that select pods, but none of the input. */
  readonly strangers: readonly number[];
  /** It names pods among which the cluster's ingress controller may be. */
  readonly mayHaveController: boolean;
  readonly blocks: readonly k8s.IPBlock[];
}

interface Selection {
  readonly namespaces: readonly string[];
  readonly workloads: readonly Workload[];
  readonly isStranger: boolean;
}

const CONTROLLER_NAME = /ingress|gateway|traefik|contour|envoy|haproxy/;

/** Looks up the peers of rules, once for all the rules that name the same. */
export class PeerFinder {
  private readonly namespaces: LabelIndex<{ name: string; labels: Labels }>;
  private readonly everyPod: LabelIndex<Workload>;
  private readonly known = new Map<string, Peers>();

  constructor(private readonly app: Application) {
    this.everyPod = new LabelIndex(app.workloads);
    this.namespaces = new LabelIndex(
      Array.from(app.pods.keys(), (name) => {
        const manifest = app.index.get('Namespace', '', name);
        const labels = manifest && metadataOf(manifest).value?.labels;
        return { name, labels: { ...labels, 'kubernetes.io/metadata.name': name } };
      }),
    );
  }

  find(peers: readonly k8s.NetworkPolicyPeer[], home: string): Peers {
    return getOrAdd(this.known, `${home} ${JSON.stringify(peers)}`, () => {
      const selections = peers.map((peer) => this.select(peer, home));
      const workloads = new Set(selections.flatMap((each) => each.workloads));
      const hasEveryPod = peers.length === 0 || peers.some(isEveryPod);
      const mayBeController = (peer: k8s.NetworkPolicyPeer, index: number): boolean =>
        CONTROLLER_NAME.test(JSON.stringify(peer.namespaceSelector ?? '')) ||
        (selections[index]?.isStranger === true &&
          (peer.namespaceSelector !== undefined || CONTROLLER_NAME.test(JSON.stringify(peer))));
      return {
        isOpen: peers.length === 0,
        hasEveryPod,
        namespaces: new Set(selections.flatMap((each) => each.namespaces)),
        workloads,
        workloadsByGvc: groupBy(workloads, ({ gvc }) => gvc),
        strangers: selections.flatMap(({ isStranger }, index) => (isStranger ? index : [])),
        mayHaveController: hasEveryPod || peers.some(mayBeController),
        blocks: peers.flatMap(({ ipBlock }) =>
          ipBlock && [ipBlock.cidr, ...(ipBlock.except ?? [])].every(isCidr) ? ipBlock : [],
        ),
      };
    });
  }

  private select(peer: k8s.NetworkPolicyPeer, home: string): Selection {
    const { ipBlock, namespaceSelector, podSelector = {} } = peer;
    if (ipBlock || isEveryPod(peer)) return { namespaces: [], workloads: [], isStranger: false };
    const names = (): string[] =>
      namespaceSelector ? this.namespaces.select(namespaceSelector).map(({ name }) => name) : [home];
    if (isEmptySelector(podSelector)) {
      const namespaces = names();
      return { namespaces, workloads: [], isStranger: namespaces.length === 0 };
    }
    const workloads =
      namespaceSelector && isEmptySelector(namespaceSelector)
        ? this.everyPod.select(podSelector)
        : names().flatMap((name) => this.app.pods.get(name)?.select(podSelector) ?? []);
    return { namespaces: [], workloads, isStranger: workloads.length === 0 };
  }
}

function isEveryPod({ ipBlock, namespaceSelector, podSelector = {} }: k8s.NetworkPolicyPeer): boolean {
  return !ipBlock && namespaceSelector !== undefined && [namespaceSelector, podSelector].every(isEmptySelector);
}
