// Puts the routes of a domain in order. The platform tries them as written if one is a regex, and else longest first.
import { PrefixSet } from '../../../../application/network/paths.js';
import { groupBy } from '../../../../support/collections.js';
import { escapeRegex } from '../../../../support/regex.js';
import type { SingleRoute } from './routes.js';

export function isWildcard({ host }: SingleRoute): boolean {
  return host.name?.startsWith('*.') === true;
}

/** Named hosts come before wildcards. A route is left out when earlier ones take all of its requests. */
export function inOrder<Route extends SingleRoute>(routes: readonly Route[]): Route[] {
  if (routes.length < 2) return [...routes];
  const byHost = [...groupBy(routes, ({ host }) => host.name).values()];
  const ordered = byHost.flatMap((ofHost) => {
    // Priorities cannot be compared with a route that has none, such as that of an Ingress.
    const hasPriorities = ofHost.every(({ priority }) => priority !== undefined);
    const priorityOf = ({ priority = 0 }: Route): number => (hasPriorities ? priority : 0);
    const sorted = ofHost.toSorted((a, b) => priorityOf(b) - priorityOf(a) || lengthOf(b) - lengthOf(a));
    return (hasPriorities ? withoutUnreachable(sorted) : sorted).flatMap(withBoundaryRoute);
  });
  return withDistinctPaths(ordered.sort((a, b) => Number(isWildcard(a)) - Number(isWildcard(b))));
}

/** An exact path comes first, and then the longest. A pattern counts as long as it is written, as in ingress-nginx. */
function lengthOf({ path: { match, prefix } }: SingleRoute): number {
  if (match.type === 'exact') return Number.MAX_SAFE_INTEGER;
  if (prefix !== undefined) return prefix.length;
  // `/docs` by segments is narrower than `/docs` as text, and wider than `/docs/`.
  return match.type === 'segments' ? match.value.replace(/\/$/, '').length + 0.5 : match.value.length;
}

/** After `/` with a higher priority, `/api` gets no request. The platform would sort it first, and so must not see it. */
function withoutUnreachable<Route extends SingleRoute>(routes: readonly Route[]): Route[] {
  const earlier = new PrefixSet();
  return routes.filter(({ path: { match, prefix }, place }) => {
    const start = match.type === 'pattern' ? '/' : (prefix ?? match.value);
    const isReached = !earlier.covers(start);
    if (!isReached) place.report('no-effect', 'another route takes these requests');
    if (prefix !== undefined) earlier.add(prefix);
    return isReached;
  });
}

/**
 * The platform can rewrite only a plain prefix, and the prefix `/api` takes `/apiary` too. Where the source matched whole
 * segments, an extra route for `/api[^/].*` goes first, and leads to the workload that got `/apiary` in the source.
 */
function withBoundaryRoute<Route extends SingleRoute>(route: Route, index: number, routes: readonly Route[]): Route[] {
  const { match, prefix } = route.path;
  if (match.type !== 'segments' || prefix === undefined || prefix.endsWith('/')) return [route];
  const owner = routes.slice(index + 1).find(({ path }) => {
    const start =
      path.prefix ?? (path.match.type === 'segments' ? `${path.match.value.replace(/\/$/, '')}/` : undefined);
    return start !== undefined && prefix.startsWith(start);
  });
  if (!owner || owner.path.replacePrefix !== undefined) return [route];
  return [{ ...owner, path: { match: owner.path.match, regex: `${escapeRegex(prefix)}[^/].*` } }, route];
}

/** The platform refuses the prefix `/` beside the pattern `/` as a duplicate, so the pattern is spelt `(?:/)`. */
function withDistinctPaths<Route extends SingleRoute>(routes: readonly Route[]): Route[] {
  const prefixes = new Set(routes.flatMap(({ path }) => path.prefix ?? []));
  return routes.map((route) => {
    const { regex, match } = route.path;
    return regex !== undefined && prefixes.has(regex) ? { ...route, path: { match, regex: `(?:${regex})` } } : route;
  });
}
