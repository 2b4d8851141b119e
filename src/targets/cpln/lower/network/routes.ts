// Routes in the platform's terms: one host and one prefix or pattern each.
import { isPrivateHost } from '../../../../application/knowledge/private-marks.js';
import { BACKEND_TLS } from '../../../../application/leftovers/ways-in.js';
import type { Backend, PathMatch, Route, RouteHost } from '../../../../application/network/model.js';
import { gather } from '../../../../support/collections.js';
import { escapeRegex } from '../../../../support/regex.js';
import type { DomainRoute } from '../../resources.js';
import { isUsable } from '../ports.js';
import type { Entrances } from './entrances.js';

interface DomainPath extends Pick<DomainRoute, 'prefix' | 'regex' | 'replacePrefix'> {
  readonly match: PathMatch;
}

export interface SingleRoute extends Omit<Route, 'hosts' | 'matches'> {
  readonly host: RouteHost;
  readonly path: DomainPath;
}

const ALLOWED_PREFIX = /^\/[-\w.~/]*$/;
/** Look-ahead, look-behind and back references, which RE2 does not have. */
const BEYOND_RE2 = /\(\?<?[=!]|\\[1-9]/;

export function lowerRoute({ hosts, matches, ...route }: Route, entrances: Entrances): SingleRoute[] {
  // The password on a route for `admin.lan` says nothing about the public ways into its workload.
  const hasPublicHost = hosts.some(({ name = '' }) => !isPrivateHost(name));
  for (const { workload } of route.backends) {
    entrances.addSources(workload, route.guard.sources);
    if (hasPublicHost) entrances.addGuard(workload, route.guard, route.place);
  }
  const backends = route.backends.filter(
    ({ place, port, workload }) =>
      isUsable(place, port, ', so this route is left out') && entrances.portsOf(workload).has(port),
  );
  for (const backend of backends) imposeProtocol(backend, entrances);
  if (backends.length === 0) return [];
  return gather(gather(matches, pathsOf), (path) => hosts.map((host) => ({ host, path, ...route, backends })));
}

function imposeProtocol({ workload, port, servicePort, protocol }: Backend, entrances: Entrances): void {
  const own = entrances.protocolOf(workload, port);
  const declared = servicePort.at('appProtocol');
  if (own === 'tcp' || /^(?:https|tls)$/i.test(declared.value ?? ''))
    declared.drop('route-differs', 'a route leads here, and it speaks HTTP without TLS', { hint: BACKEND_TLS.hint });
  // A route speaks plain HTTP only by default, so a port that is known to speak `grpc` or `http2` keeps its protocol.
  const keepsOwn = protocol === 'http' ? own !== undefined && own !== 'tcp' : protocol === 'http2' && own === 'grpc';
  if (!keepsOwn) entrances.setProtocol(workload, port, protocol);
}

function pathsOf(match: PathMatch): DomainPath[] {
  const { type, value, place, replacement } = match;
  if (type === 'exact') return [{ match, regex: escapeRegex(value) }];
  if (type === 'pattern') {
    if (!BEYOND_RE2.test(value)) return [{ match, regex: value }];
    place.report(
      'route-differs',
      "the platform's patterns cannot look around or refer back, so this route is left out",
    );
    return [];
  }
  const bare = value.replace(/\/$/, '');
  if (replacement !== undefined && bare !== replacement.replace(/\/$/, '')) {
    if (ALLOWED_PREFIX.test(value) && ALLOWED_PREFIX.test(replacement)) return rewritingPaths(match, replacement);
    place.report(
      'route-differs',
      'the platform cannot rewrite a prefix with such characters, so the path stays as it was sent',
    );
  }
  // The platform's prefixes are plain text, so `/docs` would take `/docsify` too.
  if (type === 'segments' && bare !== '') return [{ match, regex: `${escapeRegex(bare)}(/.*)?` }];
  return [ALLOWED_PREFIX.test(value) ? { match, prefix: value } : { match, regex: `${escapeRegex(value)}.*` }];
}

/** The platform replaces a prefix as plain text. So `/api/` gets a route of its own, or `/api/x` would become `//x`. */
function rewritingPaths(match: PathMatch, replacement: string): DomainPath[] {
  const from = match.value.replace(/\/$/, '');
  const to = replacement.replace(/\/$/, '');
  const withSlash = { match, prefix: `${from}/`, replacePrefix: `${to}/` };
  const takesBarePath = from !== '' && (match.type === 'segments' || from === match.value);
  return takesBarePath ? [withSlash, { match, prefix: from, replacePrefix: to || '/' }] : [withSlash];
}
