import type { Service, Workload } from '../../../../application/model.js';
import type { Manifest } from '../../../../kubernetes/manifest.js';
import { kindFieldOf } from '../../../../kubernetes/metadata.js';
import { getOrAdd, groupBy, mapFrom } from '../../../../support/collections.js';
import type { WorkloadResource } from '../../resources.js';
import type { Context } from '../context.js';
import type { Traffic } from './traffic.js';
import type { Entrance, PortsOf } from './entrances.js';
import { exposureOf } from './exposure.js';
import { internalFirewallOf } from './inbound.js';
import { outboundFirewallOf } from './outbound.js';
import { reportPrivateNetworks } from './private-networks.js';

/** A Service that some text names as a host. */
export interface ServiceCall {
  /** Absent for text that no workload uses. */
  readonly caller: Workload | 'keda' | undefined;
  readonly service: Service;
  readonly backend: Workload | undefined;
}

interface Firewalled extends Pick<WorkloadResource['spec'], 'firewallConfig' | 'loadBalancer'> {
  /** The policies whose warnings concern the workload. */
  readonly reliesOn: readonly Manifest[];
}

const NO_CALLERS: Traffic['callers'] = new Set();

/** The firewall and direct balancer of each workload. It also warns of calls that no firewall rule can let out. */
export function lowerFirewalls(
  context: Context,
  portsOf: PortsOf,
  entrances: ReadonlyMap<Workload, Entrance>,
  calls: readonly ServiceCall[],
): Map<Workload, Firewalled> {
  const { app, settings, nameOf } = context;
  reportPrivateNetworks(app);
  const namespacesByGvc = groupBy(app.pods.keys(), (namespace) => settings.gvcOf(namespace));
  const callers = new Map<Workload, Set<Workload>>();
  const calledByKeda = new Set<Workload | undefined>();
  for (const { caller, backend } of calls)
    if (caller === 'keda') calledByKeda.add(backend);
    else if (caller && backend) getOrAdd(callers, backend, () => new Set()).add(caller);

  return mapFrom(app.workloads, (workload) => {
    const { name, gvc } = nameOf(workload);
    const entrance = entrances.get(workload);
    const traffic: Traffic = {
      workload,
      name,
      gvc,
      gvcNamespaces: namespacesByGvc.get(gvc) ?? [],
      ports: [...portsOf(workload).keys()],
      ways: entrance?.ways ?? [],
      guards: entrance?.guards,
      privatePaths: entrance?.privatePaths ?? [],
      callers: callers.get(workload) ?? NO_CALLERS,
      isCalledByKeda: calledByKeda.has(workload),
    };
    return firewallOf(traffic, context);
  });
}

function firewallOf(traffic: Traffic, context: Context): Firewalled {
  const { network, unreadGuards } = context.app;
  const { namespace } = traffic.workload.manifest;
  const { ingress, possibleIngress, egress, sources = [] } = network.isolations.get(traffic.workload) ?? {};
  const { directPorts, ...inbound } = exposureOf(traffic, ingress ?? possibleIngress, unreadGuards.over(namespace));
  const internal = internalFirewallOf(traffic, ingress, context);
  const outbound = outboundFirewallOf(egress);
  const lost = network.lostPoliciesOf(traffic.workload);
  if (lost[0] && !ingress && internal.inboundAllowType === 'same-gvc') reportOpenToGvc(traffic.workload, lost[0]);
  return {
    firewallConfig: unreadGuards.hasRefusedPolicy(namespace)
      ? { external: { ...inbound, outboundAllowCIDR: [] }, internal: { inboundAllowType: 'none' } }
      : { external: Object.assign(inbound, outbound), internal },
    loadBalancer: directPorts.length > 0 ? { direct: { enabled: true, ports: directPorts } } : undefined,
    reliesOn: sources.concat(lost, !ingress && possibleIngress ? possibleIngress.place.manifest : []),
  };
}

function reportOpenToGvc({ manifest }: Workload, policy: Manifest): void {
  kindFieldOf(manifest).report(
    'wider-access',
    'its whole gvc may call this, as a policy that may select it is left out',
    {
      detail: `${policy.kind} ${policy.name}`,
      hint: 'Add a NetworkPolicy that names its callers to the input.',
    },
  );
}
