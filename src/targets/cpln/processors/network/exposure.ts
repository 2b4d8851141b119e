import { getOrAdd, unique } from '../../../../support/collections.js';
import type { Guard, WayIn, Workload } from '../../model.js';
import { ANYWHERE } from '../../platform.js';
import type { DirectPort, Firewall } from '../../resources.js';
import { frontPortOf } from '../pod/ports.js';
import { commonRanges, isCoveredBy, isPrivateRange } from './addresses.js';
import { admitsPort, type Policy } from './network-policies.js';

export interface Exposure extends Pick<Firewall['external'], 'inboundAllowCIDR' | 'inboundBlockedCIDR'> {
  readonly directPorts: DirectPort[];
}

/** A way in that is not private, with each list of addresses that a caller must be in to use it. */
interface OpenWay extends WayIn {
  readonly allowed: readonly (readonly string[])[];
}

const AGREE = { hint: 'Make its ways in agree, or split it into two workloads.' };
/** Where Google's balancers call from. */
const GOOGLE_PROXIES = new Set(['35.191.0.0/16', '130.211.0.0/22']);

export function noExposure(): Exposure {
  return { inboundAllowCIDR: [], directPorts: [] };
}

/**
 * Who may reach a workload from the internet. The firewall is one for the whole workload, and its public endpoint takes
 * every path, so the strictest guard on any way in must hold for all of them.
 */
export function exposureOf(workload: Workload, policy: Policy | undefined): Exposure {
  const ways = openWaysOf(workload, policy);
  const allowed = ways.length > 0 && !losesCheck(ways, workload) ? allowedRangesOf(ways, workload) : [];
  const isOpen = allowed.length > 0;
  for (const { guards } of workload.waysIn) accountForLists(guards, isOpen);
  if (!isOpen) return noExposure();

  reportWiderEndpoint(workload, ways);
  const blocked = unique([
    ...ways.flatMap(({ guards }) => guards.flatMap((guard) => guard.blocked)),
    ...(policy?.rules.flatMap(({ peers }) => peers.blocks.flatMap(({ except = [] }) => except)) ?? []),
  ]);
  return {
    inboundAllowCIDR: allowed,
    inboundBlockedCIDR: blocked.length > 0 ? blocked : undefined,
    directPorts: directPortsOf(ways),
  };
}

function openWaysOf(workload: Workload, policy: Policy | undefined): OpenWay[] {
  return workload.waysIn.flatMap((way) => {
    const admitted = policy && admittedBy(policy, way, workload);
    if (policy && admitted?.length === 0) {
      policy.place.report('kept-private', 'this policy admits no caller from outside, so a way in stays closed', {
        detail: way.port ? `${workload.name}:${way.port.number}` : workload.name,
        hint: "Add a rule that admits the ingress controller's namespace or the callers' addresses.",
      });
      return [];
    }
    const lists = [...way.guards.map((guard) => guard.allowed), admitted].filter((list) => list !== undefined);
    return { allowed: lists.filter((list) => !list.includes(ANYWHERE)), ...way };
  });
}

/** The addresses from which a policy lets a way in be used; nothing for all. */
function admittedBy({ rules }: Policy, { kind, port, direct }: WayIn, workload: Workload): string[] | undefined {
  const number = port?.number ?? direct?.containerPort ?? 0;
  const admitted = rules
    .filter((rule) => admitsPort(rule, number, workload, direct?.protocol))
    .map(({ peers }) => peers);
  const ranges = admitted.flatMap(({ blocks }) => blocks.map(({ cidr }) => cidr));
  // Behind a route the caller is the controller, whose own address says nothing of the user's.
  const admitsController =
    admitted.some(({ mayHaveController }) => mayHaveController) ||
    ranges.some((range) => isPrivateRange(range) || GOOGLE_PROXIES.has(range));
  return admitted.some(({ isOpen }) => isOpen) || (kind === 'route' && admitsController) ? undefined : ranges;
}

function losesCheck(ways: readonly OpenWay[], { name }: Workload): boolean {
  const unchecked = ways.filter(({ guards }) => !guards.some(({ lost }) => lost));
  if (unchecked.length === ways.length) return false;
  unchecked[0]?.place.report(
    'kept-private',
    `${name} stays closed: this would lead past the check on another way in`,
    AGREE,
  );
  return true;
}

function allowedRangesOf(ways: readonly OpenWay[], { name }: Workload): string[] {
  const lists = unique(ways.flatMap(({ allowed }) => allowed));
  if (lists.length === 0) return [ANYWHERE];
  const common = commonRanges(lists);
  const isNarrowed = ({ allowed }: OpenWay): boolean =>
    allowed.length === 0 || !commonRanges(allowed).every((range) => isCoveredBy(common, range));
  const { place } = ways.find(isNarrowed) ?? {};
  if (common.length === 0)
    ways[0]?.place.report('kept-private', `${name} stays closed: no address is allowed on all of its ways in`, AGREE);
  else if (place)
    place.report('kept-private', `the list of allowed addresses on another way into ${name} holds here too`, AGREE);
  else if (common.every(isPrivateRange))
    ways[0]?.place.report('kept-private', 'only private addresses are allowed here, and no caller will have one', {
      hint: "Add the public addresses of the callers' network to the list.",
    });
  return common;
}

function accountForLists(guards: readonly Guard[], isOpen: boolean): void {
  for (const list of guards.flatMap(({ lists }) => lists))
    if (isOpen) list.drop('adjusted', "this goes into the workload's firewall, and so holds for all of its ways in");
    else list.drop('no-effect', 'nothing is opened to the internet here');
}

function reportWiderEndpoint(workload: Workload, ways: readonly WayIn[]): void {
  const front = frontPortOf(workload)?.number ?? [...workload.ports.keys()][0];
  const toFront = ways.filter(({ port }) => port?.number === front);
  if (front === undefined || toFront.some(({ partial }) => !partial)) return;
  const message =
    toFront.length > 0
      ? "only some paths are routed, but the workload's own public endpoint serves them all"
      : `this also opens the workload's own public endpoint, which leads to port ${front}`;
  (toFront[0] ?? ways[0])?.place.report('wider-access', message);
}

function directPortsOf(ways: readonly WayIn[]): DirectPort[] {
  const ports = new Map<string, DirectPort>();
  for (const { place, direct } of ways) {
    if (!direct) continue;
    const kept = getOrAdd(ports, `${direct.protocol} ${direct.externalPort}`, () => direct);
    if (kept.containerPort !== direct.containerPort)
      place.report(
        'port-not-allowed',
        `a workload has one balancer, on which another Service has port ${kept.externalPort} already`,
      );
  }
  return [...ports.values()];
}
