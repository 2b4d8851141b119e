import { unique } from '../../../../support/collections.js';
import type { Place } from '../../model.js';
import { ANYWHERE, portRefusal } from '../../platform.js';
import type { Firewall } from '../../resources.js';
import type { Isolation, PolicyRule } from './network-policies.js';

type Outbound = Pick<Firewall['external'], 'outboundAllowCIDR' | 'outboundBlockedCIDR' | 'outboundAllowPort'>;

const DNS_PORT = 53;
const MAX_PORT = 65_000;
const PRIVATE_RANGE = /^(?:10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|f[cd])/i;

/** Where a workload may connect to. Kubernetes allows everything that no policy forbids. */
export function outboundFirewallOf(
  policy: Isolation['egress'],
  report: (place: Place, message: string) => void,
): Outbound {
  if (!policy || policy.rules.some(({ isOpen, ports }) => isOpen && ports.length === 0))
    return { outboundAllowCIDR: [ANYWHERE] };
  if (
    !policy.rules.some(
      ({ hasEveryPod, namespaces, ports }) => (hasEveryPod || namespaces.size > 0) && ports.length === 0,
    )
  )
    report(policy.place, 'calls to other workloads are checked only where they arrive, so this no longer limits them');

  // Names are resolved by the platform itself.
  const rules = policy.rules.filter(
    ({ isOpen, blocks, ports }) =>
      (isOpen || blocks.length > 0) && !(ports.length > 0 && ports.every(({ port }) => port === DNS_PORT)),
  );
  const rangesOf = ({ isOpen, blocks }: PolicyRule): string[] => (isOpen ? [ANYWHERE] : blocks.map(({ cidr }) => cidr));
  for (const rule of rules)
    if (rangesOf(rule).some((range) => PRIVATE_RANGE.test(range)))
      rule.place.report('policy-differs', 'private address ranges cannot be reached from Control Plane', {
        hint: 'Reach that network through a Control Plane agent.',
      });

  const ports = rules.map(portsOf);
  const isLimited = rules.length > 0 && ports.every((each) => each !== undefined);
  const [first] = rules;
  const differ = (describe: (rule: PolicyRule) => unknown): boolean =>
    unique(rules.map((rule) => JSON.stringify(describe(rule)))).length > 1;
  if (first && ((differ(rangesOf) && differ(portsOf)) || (!isLimited && rules.every((rule) => rule.ports.length > 0))))
    report(
      first.place,
      'the firewall has one list of addresses and one of single TCP ports, so it allows more than these rules do',
    );
  const blocked = unique(rules.flatMap(({ blocks }) => blocks.flatMap(({ except = [] }) => except)));
  return {
    outboundAllowCIDR: unique(rules.flatMap(rangesOf)),
    outboundBlockedCIDR: blocked.length > 0 ? blocked : undefined,
    outboundAllowPort: isLimited
      ? unique(ports.flat()).map((number) => ({
          protocol: number === 443 ? 'https' : number === 80 ? 'http' : 'tcp',
          number,
        }))
      : undefined,
  };
}

/** Nothing when the rule allows all ports, or some that cannot be listed. */
function portsOf({ ports }: PolicyRule): number[] | undefined {
  const numbers = ports
    .filter(({ port }) => port !== DNS_PORT)
    .map(({ port, endPort, protocol = 'TCP' }) =>
      typeof port === 'number' && !endPort && protocol === 'TCP' && !portRefusal(port) && port <= MAX_PORT
        ? port
        : undefined,
    );
  return numbers.length > 0 && numbers.every((each) => each !== undefined) ? numbers : undefined;
}
