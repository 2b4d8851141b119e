import type { ObjectHeader } from '../../../../diagnostics/finding.js';
import { groupBy } from '../../../../support/collections.js';
import { metadataOf } from '../../annotations.js';
import type { Application, Place, Workload } from '../../model.js';
import type { WorkloadResource } from '../../resources.js';
import { exposureOf } from './exposure.js';
import { internalFirewallOf } from './inbound.js';
import { readNetworkPolicies, type Isolation } from './network-policies.js';
import { outboundFirewallOf } from './outbound.js';
import { reportUnnamedServices } from './services.js';

/** Adds each workload's firewall and balancer. It needs all callers to be known. */
export function addFirewalls(
  resources: ReadonlyMap<Workload, WorkloadResource>,
  refused: readonly ObjectHeader[],
  app: Application,
): void {
  const isolations = readNetworkPolicies(app);
  const namespacesByGvc = groupBy(app.pods.keys(), (namespace) => app.settings.gvcOf(namespace));
  // A policy that could not be read may have forbidden anything.
  const unsure = new Set(refused.filter(({ kind }) => kind === 'NetworkPolicy').map(({ namespace }) => namespace));
  const reportWider = (place: Place, message: string): void => place.report('wider-access', message);

  for (const [workload, { spec }] of resources) {
    const nothing = { place: metadataOf(workload.manifest).at('name'), rules: [] };
    const { ingress, egress }: Isolation = unsure.has(workload.manifest.namespace)
      ? { ingress: nothing, egress: nothing }
      : (isolations.get(workload) ?? {});
    const { directPorts, ...inbound } = exposureOf(workload, ingress);
    spec.firewallConfig = {
      external: { ...inbound, ...outboundFirewallOf(egress, reportWider) },
      internal: internalFirewallOf(workload, ingress, namespacesByGvc.get(workload.gvc) ?? [], app),
    };
    if (directPorts.length > 0) spec.loadBalancer = { direct: { enabled: true, ports: directPorts } };
    reportUnnamedServices(workload, spec.type === 'stateful');
  }
}
