import { groupBy, unique } from '../../../../support/collections.js';
import type { WayIn, Workload } from '../../model.js';
import { ANYWHERE } from '../../platform.js';
import type { DirectPort, Firewall } from '../../resources.js';
import { frontPortOf } from '../pod/ports.js';
import { admitsPort, type Isolation } from './network-policies.js';

export interface Exposure extends Pick<Firewall['external'], 'inboundAllowCIDR' | 'inboundBlockedCIDR'> {
  readonly directPorts: DirectPort[];
}

/**
 * Who may reach a workload from the internet. The firewall is one for the whole workload, and its public endpoint takes
 * every path, so the strictest guard on any way in must hold for all of them.
 */
export function exposureOf(workload: Workload, policy: Isolation['ingress']): Exposure {
  const closed = { inboundAllowCIDR: [], directPorts: [] };
  const ways = workload.waysIn.filter(({ guard }) => !guard.isPrivate);
  const [first] = ways;
  if (!first) return closed;
  const keepClosed = (why: string): Exposure => {
    first.place.report('kept-private', `${workload.name} stays closed: ${why}`, {
      hint: 'Make its ways in agree, or split it into two workloads.',
    });
    return closed;
  };
  if (ways.some(({ guard }) => guard.lost))
    return ways.every(({ guard }) => guard.lost)
      ? closed
      : keepClosed('this would lead past the check on another way in');

  const admitted = policy && ways.map((way) => admittedBy(policy, way, workload));
  if (policy && admitted?.every((ranges) => ranges?.length === 0)) {
    policy.place.report(
      'kept-private',
      `${workload.name} stays closed, since this policy admits no caller from outside`,
      { hint: "Add a rule that admits the ingress controller's namespace or the callers' addresses." },
    );
    return closed;
  }
  const lists = [...ways.map(({ guard }) => guard.allowed), ...(admitted ?? [])].filter(
    (list): list is string[] => list !== undefined && list.length > 0 && !list.includes(ANYWHERE),
  );
  const common = lists.reduce((both, list) => both.filter((range) => list.includes(range)), lists[0] ?? [ANYWHERE]);
  if (common.length === 0) return keepClosed('its lists of allowed addresses have no range in common');
  const narrowed =
    lists.length > 0 && ways.find(({ guard }, index) => (guard.allowed ?? admitted?.[index])?.length !== common.length);
  if (narrowed)
    narrowed.place.report(
      'kept-private',
      `a workload has one list of allowed addresses, so that of another way into ${workload.name} holds here too`,
      { hint: 'Make its ways in agree, or split it into two workloads.' },
    );

  reportWiderEndpoint(workload, ways);
  const excepted = policy?.rules.flatMap(({ blocks }) => blocks.flatMap(({ except = [] }) => except)) ?? [];
  const blocked = unique([...ways.flatMap(({ guard }) => guard.blocked ?? []), ...excepted]);
  return {
    inboundAllowCIDR: unique(common),
    inboundBlockedCIDR: blocked.length > 0 ? blocked : undefined,
    directPorts: directPortsOf(ways),
  };
}

/** The addresses from which a policy lets a way in be used; nothing for all. */
function admittedBy(
  { rules }: NonNullable<Isolation['ingress']>,
  { kind, port }: WayIn,
  workload: Workload,
): string[] | undefined {
  const relevant = rules.filter((rule) => !port || admitsPort(rule, port.number, workload));
  // Behind a route the caller is the controller, whose own address says nothing of the user's.
  if (
    relevant.some(
      ({ isOpen, looksAbroad, blocks }) => isOpen || (kind === 'route' && (looksAbroad || blocks.length > 0)),
    )
  )
    return undefined;
  return relevant.flatMap(({ blocks }) => blocks.map(({ cidr }) => cidr));
}

function reportWiderEndpoint(workload: Workload, ways: readonly WayIn[]): void {
  const front = frontPortOf(workload);
  const [first] = ways as [WayIn, ...WayIn[]];
  if (!front && workload.ports.size > 0)
    first.place.report(
      'wider-access',
      "opening this also opens the workload's public endpoint, which leads to its first TCP port",
    );
  else if (front && ways.every(({ port, partial }) => port !== front || partial))
    first.place.report(
      'wider-access',
      "only some paths are routed, but the workload's own public endpoint serves them all",
    );
}

function directPortsOf(ways: readonly WayIn[]): DirectPort[] {
  const direct = ways.filter((way): way is WayIn & { direct: DirectPort } => way.direct !== undefined);
  return Array.from(
    groupBy(direct, (way) => `${way.direct.protocol} ${way.direct.externalPort}`).values(),
    (rivals) => {
      const kept = (rivals[0] as (typeof direct)[number]).direct;
      for (const { place, direct: other } of rivals)
        if (other.containerPort !== kept.containerPort)
          place.report(
            'port-not-allowed',
            `a workload has one balancer, on which another Service has port ${kept.externalPort} already`,
          );
      return kept;
    },
  );
}
