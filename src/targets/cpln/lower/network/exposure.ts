// Who may reach a workload from the internet.
import { commonRanges, isPrivateRange, RangeSet } from '../../../../application/network/addresses.js';
import { openingOf } from '../../../../application/network/guards.js';
import type { Guard, PathMatch, Policy } from '../../../../application/network/model.js';
import { coversPath } from '../../../../application/network/paths.js';
import type { Suggestion } from '../../../../diagnostics/suggestion.js';
import type { Field } from '../../../../kubernetes/field.js';
import { gather, getOrAdd, unique, unlessEmpty } from '../../../../support/collections.js';
import { ANYWHERE } from '../../platform.js';
import type { DirectPort, Firewall } from '../../resources.js';
import type { Traffic } from './traffic.js';
import { frontPortOf, type WayIn } from './entrances.js';
import { outsideCallersOf } from './outside-callers.js';

interface Exposure extends Pick<Firewall['external'], 'inboundAllowCIDR' | 'inboundBlockedCIDR'> {
  readonly directPorts: DirectPort[];
}

/** A way in that is not private, with each list of addresses that a caller must be in to use it. */
interface OpenWay extends WayIn {
  readonly allowed: readonly (readonly string[])[];
  /** The addresses that a NetworkPolicy excepts. */
  readonly excepted?: readonly string[];
}

const MAKE_THEM_AGREE = { hint: 'Make its ways in agree, or split it into two workloads.' };

/**
 * A workload has one firewall, and its public endpoint serves every path. So the strictest guard on any way in must hold
 * for all of them. `unread` describes a possible guard that could not be read, such as a policy with an error.
 */
export function exposureOf(traffic: Traffic, policy: Policy | undefined, unread: string | undefined): Exposure {
  if (traffic.ways.length === 0 && !traffic.guards) return { inboundAllowCIDR: [], directPorts: [] };
  const ways = openWaysOf(traffic, policy, unread);
  const limiting = ways.length > 0 ? [...ways, ...leftOutGuardedRoutesOf(traffic)] : [];
  const staysClosed = ways.length === 0 || losesCheck(limiting, traffic) || exposesPrivatePath(ways, traffic);
  const allowed = staysClosed ? [] : allowedRangesOf(limiting, traffic);
  const isOpen = allowed.length > 0;
  accountForLists(unique([...guardsOn(traffic.ways), ...(traffic.guards?.keys() ?? [])]), isOpen);
  if (!isOpen) return { inboundAllowCIDR: [], directPorts: [] };

  reportWiderEndpoint(traffic, ways);
  const blocked = unique([...gather([...guardsOn(limiting)], (guard) => guard.blocked), ...(ways[0]?.excepted ?? [])]);
  return {
    inboundAllowCIDR: allowed,
    inboundBlockedCIDR: unlessEmpty(blocked),
    directPorts: directPortsOf(ways),
  };
}

/** The guarded routes that could not be converted. They open nothing, but another way in must not bypass their guards. */
function leftOutGuardedRoutesOf({ ways, guards = new Map<Guard, Field>() }: Traffic): OpenWay[] {
  const inUse = guardsOn(ways);
  const leftOut: OpenWay[] = [];
  guards.forEach((place, guard) => {
    if (!inUse.has(guard) && !guard.isPrivate && (guard.hasLostCheck === true || guard.lists.length > 0))
      leftOut.push({ place, kind: 'route', guards: [guard], allowed: withoutAnywhere([guard.allowed]) });
  });
  return leftOut;
}

function guardsOn(ways: readonly WayIn[]): Set<Guard> {
  const all = new Set<Guard>();
  for (const { guards } of ways) for (const guard of guards) all.add(guard);
  return all;
}

function withoutAnywhere(lists: readonly (readonly string[] | undefined)[]): (readonly string[])[] {
  return lists.filter((list) => list !== undefined).filter((list) => !list.includes(ANYWHERE));
}

function openWaysOf(traffic: Traffic, policy: Policy | undefined, unread: string | undefined): OpenWay[] {
  return gather(traffic.ways, (way) => {
    const isOpened = way.guards.some((guard) => guard.isOpened);
    if (unread && !isOpened) {
      way.place.report('kept-private', 'this way in stays closed, since it may have had a guard', {
        detail: unread,
        suggestions: openingsOf(way),
      });
      return [];
    }
    const { allowed: admitted, blocked: excepted } = policy ? outsideCallersOf(policy, way, traffic.workload) : {};
    const isShutOut = policy && admitted?.length === 0;
    if (isShutOut && !isOpened) {
      reportShutOut(policy, way, traffic);
      return [];
    }
    const lists = [...way.guards.map((guard) => guard.allowed), isShutOut ? undefined : admitted];
    return [{ allowed: withoutAnywhere(lists), excepted, ...way }];
  });
}

function reportShutOut({ place }: Policy, way: WayIn, { name, workload }: Traffic): void {
  const remedy =
    place.manifest.namespace === workload.manifest.namespace
      ? "Add a rule that admits the ingress controller's namespace or the callers' addresses"
      : 'The policy and the workload may share a namespace, since one of them names none. Pass --namespace';
  place.report('kept-private', 'this policy admits no caller from outside, so a way in stays closed', {
    detail: way.port ? `${name}:${way.port}` : name,
    hint: `${remedy}, or say that the way in is public.`,
    suggestions: openingsOf(way),
  });
}

function openingsOf({ guards: [guard] }: WayIn): Suggestion[] {
  return guard ? [openingOf(guard.manifest)] : [];
}

function losesCheck(ways: readonly OpenWay[], { name }: Traffic): boolean {
  const unchecked = ways.filter(({ guards }) => !guards.some(({ hasLostCheck }) => hasLostCheck));
  if (unchecked.length === ways.length) return false;
  const guarded = unique(ways.flatMap(({ guards }) => guards.filter(({ hasLostCheck }) => hasLostCheck)));
  unchecked[0]?.place.report('kept-private', `${name} stays closed: this would lead past the check on another way in`, {
    hint: 'Split it into two workloads. Or move the check into the application, and say that the other way in is public.',
    suggestions: guarded.map(({ manifest }) => openingOf(manifest)),
  });
  return true;
}

/**
 * Whether the public endpoint would serve a path that only a private route led to. An application whose `/webhook` is
 * public, and whose `/` is on an internal host, would become public as a whole.
 */
function exposesPrivatePath(ways: readonly WayIn[], traffic: Traffic): boolean {
  const front = frontPortOf(traffic.ways);
  const toFront = ways.filter(({ port }) => port === front);
  if (toFront.some(({ isPartial, guards }) => !isPartial || guards.some(({ isOpened }) => isOpened))) return false;
  const isPublic = (path: PathMatch): boolean => toFront.some(({ match }) => match && coversPath(match, path));
  const [way] = toFront;
  if (!way || traffic.privatePaths.every(({ port, match }) => port !== front || isPublic(match))) return false;
  way.place.report(
    'kept-private',
    `${traffic.name} stays closed: its public endpoint would also serve paths that only a private route led to`,
    {
      hint: 'Put a proxy in front that passes only the public paths, or say that it is public.',
      suggestions: openingsOf(way),
    },
  );
  return true;
}

function allowedRangesOf(ways: readonly OpenWay[], { name }: Traffic): string[] {
  const lists = unique(ways.flatMap(({ allowed }) => allowed));
  if (lists.length === 0) return [ANYWHERE];
  const common = commonRanges(lists);
  const kept = new RangeSet(common);
  const isNarrowed = ({ allowed }: OpenWay): boolean =>
    allowed.length === 0 || !commonRanges(allowed).every((range) => kept.covers(range));
  const { place } = ways.find(isNarrowed) ?? {};
  if (common.length === 0)
    ways[0]?.place.report(
      'kept-private',
      `${name} stays closed: no address is allowed on all of its ways in`,
      MAKE_THEM_AGREE,
    );
  else if (common.every(isPrivateRange))
    ways[0]?.place.report('kept-private', 'only private addresses are allowed here, and no caller will have one', {
      hint: "Add the public addresses of the callers' network to the allow-list or the NetworkPolicy.",
    });
  else if (place)
    place.report(
      'kept-private',
      `the list of allowed addresses on another way into ${name} holds here too`,
      MAKE_THEM_AGREE,
    );
  return common;
}

function accountForLists(guards: readonly Guard[], isOpen: boolean): void {
  for (const { lists } of guards)
    for (const list of lists)
      if (isOpen) list.drop('adjusted', "this goes into the workload's firewall, and so holds for all of its ways in");
      else list.drop('no-effect', 'nothing is opened to the internet here');
}

function reportWiderEndpoint(traffic: Traffic, ways: readonly WayIn[]): void {
  const front = frontPortOf(traffic.ways) ?? traffic.ports[0];
  const toFront = ways.filter(({ port }) => port === front);
  if (front === undefined || toFront.some(({ isPartial }) => !isPartial)) return;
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
