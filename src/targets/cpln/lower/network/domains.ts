// Routes to domains, one for each host.
import type { SecretReference } from '../../../../application/network/model.js';
import { gather, groupBy } from '../../../../support/collections.js';
import type { DomainResource } from '../../resources.js';
import type { Context } from '../context.js';
import { commandFor, type Task } from '../tasks.js';
import type { Traced } from '../traced.js';
import type { NameOf } from '../workload-names.js';
import { withSplit } from './canaries.js';
import { domainOf } from './domain-resource.js';
import type { Entrances } from './entrances.js';
import { resolveConflict } from './route-conflicts.js';
import { groupByDomain } from './route-hosts.js';
import { inOrder, isWildcard } from './route-order.js';
import type { SingleRoute } from './routes.js';

export interface Domains {
  readonly domains: readonly Traced<DomainResource>[];
  readonly tasks: readonly Task[];
}

type Certificates = ReadonlyMap<SecretReference | undefined, { readonly name: string }>;

export function lowerDomains(
  routes: readonly SingleRoute[],
  certificates: Certificates,
  entrances: Entrances,
  context: Context,
): Domains {
  const { app, nameOf, settings } = context;
  const domains: Traced<DomainResource>[] = [];
  const tasks: Task[] = [];
  for (const [name, all] of joinWildcards(groupByDomain(routes, entrances, app.answers), nameOf)) {
    const byPath = groupBy(inOneGvc(all, nameOf), ({ host, path }) => `${host.name} ${path.prefix} ${path.regex}`);
    const chosen = inOrder(gather([...byPath.values()], resolveConflict).map((route) => withSplit(route, context)));
    if (chosen.length === 0) continue;
    for (const route of chosen) entrances.addRoute(route, route.guards);
    const wildcard = chosen.find(isWildcard) ?? chosen.find(({ host }) => host.name !== name);
    if (wildcard) tasks.push(askForDedicatedBalancer(wildcard, nameOf, settings.locations.length > 0));
    const certificate = all.map(({ host }) => certificates.get(host.certificate)).find(Boolean)?.name;
    domains.push(
      domainOf(
        { name, first: all[0] as SingleRoute, certificate, hasWildcard: wildcard !== undefined },
        chosen,
        nameOf,
      ),
    );
  }
  return { domains, tasks };
}

function gvcOf([route]: readonly SingleRoute[], nameOf: NameOf): string {
  return route?.backends[0] ? nameOf(route.backends[0].workload).gvc : '';
}

/**
 * With a domain for `*.example.com`, the platform ignores the routes of `shop.example.com` in the same gvc. So they move
 * to the domain of the wildcard.
 */
function joinWildcards(byDomain: Map<string, SingleRoute[]>, nameOf: NameOf): Map<string, SingleRoute[]> {
  const wildcards = new Map([...byDomain].filter(([, routes]) => routes.some(isWildcard)));
  for (const [name, routes] of byDomain) {
    const parent = wildcards.get(name.slice(name.indexOf('.') + 1));
    if (!parent || wildcards.has(name) || gvcOf(parent, nameOf) !== gvcOf(routes, nameOf)) continue;
    for (const route of routes) {
      route.host.place?.report(
        'adjusted',
        'this host is served by the domain of the wildcard above it, with its certificate',
      );
      parent.push({ ...route, host: { ...route.host, certificate: undefined } });
    }
    byDomain.delete(name);
  }
  return byDomain;
}

function inOneGvc(routes: readonly SingleRoute[], nameOf: NameOf): SingleRoute[] {
  const gvc = gvcOf(routes, nameOf);
  return routes.filter(({ backends, place }) => {
    const isInGvc = backends.every(({ workload }) => nameOf(workload).gvc === gvc);
    if (!isInGvc)
      place.report('route-differs', `a domain leads into one gvc, here ${gvc}, so this route is left out`, {
        hint: 'Put the namespaces in one gvc with --gvc, or give each a host.',
      });
    return isInGvc;
  });
}

function askForDedicatedBalancer(wildcard: SingleRoute, nameOf: NameOf, isGvcWritten: boolean): Task {
  const task: Task = { kind: 'dedicated-balancer', gvc: gvcOf([wildcard], nameOf) };
  if (!isGvcWritten)
    wildcard.host.place?.report('gvc-setting', 'a wildcard host needs a dedicated load balancer in the gvc', {
      hint: `Pass --location to have the gvc written, or run: ${commandFor(task)}`,
    });
  return task;
}
