import type { ObjectHeader } from '../../../../diagnostics/finding.js';
import { groupBy } from '../../../../support/collections.js';
import type { Application, Workload } from '../../model.js';
import type { WorkloadResource } from '../../resources.js';
import { exposureOf, noExposure } from './exposure.js';
import { internalFirewallOf } from './inbound.js';
import { readNetworkPolicies } from './network-policies.js';
import { outboundFirewallOf } from './outbound.js';
import { reportUnnamedAliases, reportUnnamedServices } from './services.js';

const MAY_GUARD = /^(?:Ingress|Gateway|HTTPRoute|GRPCRoute)$|Policy$/;

/**
 * Adds each workload's firewall and balancer. It needs all callers to be known. An object that was refused for an error
 * may have forbidden anything, so what `--keep-going` writes beside it is closed.
 */
export function addFirewalls(
  resources: ReadonlyMap<Workload, WorkloadResource>,
  refused: readonly ObjectHeader[],
  app: Application,
): void {
  const isolations = readNetworkPolicies(app);
  const namespacesByGvc = groupBy(app.pods.keys(), (namespace) => app.settings.gvcOf(namespace));
  const unreadGuards = groupBy(
    refused.filter(({ kind }) => MAY_GUARD.test(kind)),
    // A Gateway serves the routes of other namespaces too.
    ({ kind, namespace }) => (kind === 'Gateway' ? undefined : namespace),
  );

  for (const [workload, { spec }] of resources) {
    const { ingress, egress } = isolations.get(workload) ?? {};
    const unread = unreadGuards.get(workload.manifest.namespace);
    const exposure = exposureOf(workload, ingress);
    const { directPorts, ...inbound } = unread || unreadGuards.has(undefined) ? noExposure() : exposure;
    const internal = internalFirewallOf(workload, ingress, namespacesByGvc.get(workload.gvc) ?? [], app);
    const outbound = outboundFirewallOf(egress);
    spec.firewallConfig = unread?.some(({ kind }) => kind === 'NetworkPolicy')
      ? { external: { ...inbound, outboundAllowCIDR: [] }, internal: { inboundAllowType: 'none' } }
      : { external: Object.assign(inbound, outbound), internal };
    if (directPorts.length > 0) spec.loadBalancer = { direct: { enabled: true, ports: directPorts } };
    reportUnnamedServices(workload, spec.type === 'stateful');
  }
  reportUnnamedAliases(app.services);
}
