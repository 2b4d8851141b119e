import type { Field } from '../../../../kubernetes/field.js';
import type * as k8s from '../../../../kubernetes/types.generated.js';
import { unique } from '../../../../support/collections.js';
import type { Service } from '../../model.js';
import type { Protocol } from '../../options.js';
import { portRefusal } from '../../platform.js';
import { protocolOf } from '../pod/ports.js';
import { guardOf, privateMarkOf } from './guards.js';
import { targetPortOf } from './services.js';

const EXTERNAL_PORTS = { least: 22, most: 32_768 };

/** One HTTP port goes through the workload's public endpoint. Anything else needs a direct balancer. */
export function convertLoadBalancer(service: Service, chosen: Protocol | undefined): void {
  const { manifest, spec, backends } = service;
  const [workload] = backends;
  const type = spec.at('type');
  if (!workload || (type.value !== 'LoadBalancer' && type.value !== 'NodePort')) return;

  // Whether a node can be reached from the internet is not in the manifests.
  const privateMark = type.value === 'NodePort' ? type : privateMarkOf(manifest, spec.at('loadBalancerClass'));
  // One that a route leads through is a NodePort only since its controller needs that.
  if (type.value === 'NodePort' && service.isNamed)
    return type.report('no-effect', 'the route to this Service needs no port on a node');
  const guard = guardOf(manifest, { privateMark, allowed: spec.at('loadBalancerSourceRanges').items() });
  if (guard.isPrivate) return;
  service.isNamed = true;

  const usable = spec
    .at('ports')
    .items()
    .map((place) => ({
      place,
      target: targetPortOf(place.value, workload) ?? 0,
      transport: place.value.protocol ?? 'TCP',
    }))
    .filter(({ target, transport }) => !portRefusal(target) && transport !== 'SCTP');
  const [only, another] = unique(
    usable.map(({ target, transport }) => (transport === 'TCP' ? workload.ports.get(target) : undefined)),
  );
  if (only && usable.every(({ transport }) => transport === 'TCP') && !another) {
    if (usable.some(({ place }) => place.value.port === 80)) only.protocol ??= 'http';
    const isTaken = workload.waysIn.some((way) => way.kind === 'balancer' && !way.direct && way.port !== only);
    if (protocolOf(only, chosen) !== 'tcp' && !isTaken) {
      workload.waysIn.push({ place: type, kind: 'balancer', port: only, guard });
      type.report('adjusted', "this becomes the workload's own public endpoint, with HTTPS on port 443");
      return;
    }
  }
  for (const { place, target, transport } of usable) {
    const externalPort = externalPortOf(place);
    if (externalPort === undefined) continue;
    const direct = { externalPort, protocol: transport === 'UDP' ? 'UDP' : 'TCP', containerPort: target } as const;
    workload.waysIn.push({
      place: type,
      kind: 'balancer',
      port: transport === 'TCP' ? workload.ports.get(target) : undefined,
      direct,
      guard,
    });
  }
  if (usable.length > 0)
    type.report('adjusted', 'this becomes a direct load balancer, which is billed by itself and has a new address');
}

function externalPortOf(port: Field<k8s.ServicePort>): number | undefined {
  const { least, most } = EXTERNAL_PORTS;
  if (port.value.port >= least && port.value.port <= most) return port.value.port;
  port
    .at('port')
    .report(
      'port-not-allowed',
      `a direct load balancer has only ports from ${least} to ${most}, so this one is not opened`,
    );
  return undefined;
}
