import { addTo, groupBy } from '../../../../support/collections.js';
import { escapeRegex } from '../../../../support/regex.js';
import { quoted } from '../../../../support/words.js';
import type { Application, Guard } from '../../model.js';
import { linkTo, type DomainResource, type DomainRoute } from '../../resources.js';
import { labellingOf } from '../../tags.js';
import type { Backend, Route } from './routes.js';

const USUAL_ROUTE_LIMIT = 150;
const HOST = /^(?:[a-z0-9](?:[-a-z0-9]{0,61}[a-z0-9])?\.)+[a-z][-a-z0-9]*[a-z0-9]$/;
const NOT_PUBLIC = /\.(?:local|localhost|localdomain|test|example|invalid|lan|svc|home|corp|arpa|minikube|k8s|kube)$/;
const PRIVATE_HOST = /\.(?:internal|intranet|private|corp|lan|cluster\.local)$/;

/** Turns routes into domains, one for each host, and records each as a way into its workloads. */
export function convertRoutes(routes: readonly Route[], app: Application): void {
  const byDomain = new Map<string, Route[]>();
  const reported = new Set<unknown>();
  for (const route of routes) {
    const host = route.host?.value;
    const domain = host?.replace(/^\*\./, '') ?? '';
    const isPrivate = route.guard.isPrivate === true || PRIVATE_HOST.test(domain);
    if (!isPrivate && HOST.test(domain) && !NOT_PUBLIC.test(domain)) {
      addTo(byDomain, domain, route);
      continue;
    }
    const place = route.host ?? route.place;
    if (reported.size < reported.add(place.ifSet() ? place : place.manifest).size) {
      const why = host === undefined ? 'this route has no host' : `${quoted(host)} is not a public name`;
      if (!isPrivate)
        place.report(
          'no-domain',
          `${why}, so no domain is written, and the workload is reached at its own public endpoint`,
        );
      else if (!route.guard.isPrivate)
        place.report('kept-private', `${why}, so only other workloads can reach what is behind it`);
    }
    open(route, { ...route.guard, isPrivate });
  }
  for (const [name, ofDomain] of byDomain) writeDomain(name, ofDomain, app);
}

function open({ place, backends, match }: Route, guard: Guard): void {
  for (const { workload, port } of backends)
    workload.waysIn.push({ place, kind: 'route', port, partial: match.prefix !== '/', guard });
}

function writeDomain(name: string, routes: readonly Route[], { output, settings }: Application): void {
  const [first] = routes as [Route, ...Route[]];
  const gvc = first.backends[0]?.workload.gvc ?? '';
  const wildcard = routes.find(({ host }) => host?.value !== name);
  const usable = routes.filter(({ backends, place }) => {
    const isInGvc = backends.every(({ workload }) => workload.gvc === gvc);
    if (!isInGvc)
      place.report('route-differs', `a domain leads into one gvc, here ${gvc}, so this route is left out`, {
        hint: 'Put the namespaces in one gvc with --gvc, or give each a host.',
      });
    return isInGvc;
  });
  const rivals = groupBy(usable, ({ host, match }) => `${host?.value} ${match.regex ?? match.prefix}`);
  const winners = [...rivals.values()].flatMap(settle).sort((a, b) => specificity(b) - specificity(a));
  if (winners.length === 0) return;
  for (const route of winners) open(route, route.guard);

  if (wildcard) {
    output.chores.push({ kind: 'dedicated-balancer', gvc });
    if (settings.locations.length === 0)
      wildcard.host?.report('gvc-setting', 'a wildcard host needs a dedicated load balancer in the gvc', {
        hint: `Pass --location to have the gvc written, or run: cpln gvc update ${gvc} --set spec.loadBalancer.dedicated=true`,
      });
  }
  const hostRegexOf = ({ host }: Route): string | undefined =>
    wildcard && `^${host?.value === name ? '' : '[^.]+\\.'}${escapeRegex(name)}$`;
  const certificate = routes.find((route) => route.certificate)?.certificate;
  const { description, tags } = labellingOf(first.place.manifest);
  const domain: DomainResource = {
    kind: 'domain',
    name,
    description,
    tags: winners.length > USUAL_ROUTE_LIMIT ? { ...tags, 'cpln/routeLimitOverride': 'true' } : tags,
    spec: {
      dnsMode: 'cname',
      certChallengeType: wildcard ? 'dns01' : 'http01',
      acceptAllSubdomains: wildcard && true,
      ports: [
        {
          number: 443,
          protocol: 'http2',
          tls:
            certificate === undefined
              ? undefined
              : { serverCertificate: { secretLink: linkTo('secret', certificate) } },
          routes: winners.map((route) => output.trace(domainRouteOf(route, hostRegexOf(route)), route.place)),
        },
      ],
    },
  };
  output.add(domain, first.host);
}

/** Of the routes for one host and path, the first counts, with the shares that canaries take from it. */
function settle(rivals: readonly Route[]): Route[] {
  const canaries = rivals.filter(({ share }) => share !== undefined);
  const plain = rivals.filter(({ share }) => share === undefined);
  const winner = plain.find(({ isFallback }) => !isFallback) ?? plain[0];
  for (const { place, backends, isFallback } of winner ? plain : canaries) {
    const isSame = backends[0]?.port === winner?.backends[0]?.port;
    if (isSame) continue;
    if (isFallback) place.report('no-effect', 'another route takes all paths of this host');
    else
      place.report(
        'route-differs',
        winner
          ? 'another route has the same host and path, so this one is left out'
          : 'this canary has no main route, and is left out',
      );
  }
  if (!winner) return [];
  const taken = canaries.flatMap(({ backends, share }) =>
    share ? backends.map((backend) => ({ ...backend, weight: share })) : [],
  );
  const rest = 100 - taken.reduce((sum, { weight }) => sum + weight, 0);
  const kept =
    taken.length > 0 ? winner.backends.map((backend) => ({ ...backend, weight: Math.max(0, rest) })) : winner.backends;
  // A guard on any of them holds for the path.
  const guard = rivals.map((each) => each.guard).find(({ lost, allowed }) => lost || allowed) ?? winner.guard;
  return [{ ...winner, guard, backends: [...kept, ...taken] }];
}

/** With a regex among them, routes are tried in the order written: exact paths first, then the longest. */
function specificity({ match: { isExact, regex, prefix } }: Route): number {
  return isExact ? Number.MAX_SAFE_INTEGER : (regex ?? prefix ?? '').length;
}

function domainRouteOf(
  { match: { prefix, regex, replacePrefix }, backends, headers }: Route,
  hostRegex: string | undefined,
): DomainRoute {
  const total = backends.reduce((sum, { weight }) => sum + weight, 0);
  const targetOf = ({ workload, port }: Backend): Pick<DomainRoute, 'workloadLink' | 'port'> => ({
    workloadLink: linkTo('workload', workload.name, workload.gvc),
    port: port.number,
  });
  const [main, ...others] = backends.toSorted((a, b) => b.weight - a.weight) as [Backend, ...Backend[]];
  const canaries = others
    .filter(({ weight }) => weight > 0)
    .map((each) => ({ ...targetOf(each), weight: Math.max(1, Math.round((100 * each.weight) / total)) }));
  return {
    ...{ prefix, regex, replacePrefix, hostRegex },
    ...targetOf(main),
    headers: headers && { request: { set: headers } },
    canaries: canaries.length > 0 ? canaries : undefined,
  };
}
