import type { Service, Workload } from '../../../../application/model.js';
import type { SecretReference } from '../../../../application/network/model.js';
import { gather, unique } from '../../../../support/collections.js';
import type { Context } from '../context.js';
import { lowerDomains, type Domains } from './domains.js';
import { Entrances, type Entrance, type PortsOf } from './entrances.js';
import { lowerBalancer, lowerStream } from './load-balancer.js';
import { lowerRoute } from './routes.js';

interface WaysIn<Secret> extends Domains {
  /** Only for the workloads that a route or a balancer leads to. */
  readonly entrances: ReadonlyMap<Workload, Entrance>;
  /** The Services through which a route or a public balancer leads. */
  readonly namedServices: ReadonlySet<Service>;
  /** The certificates to write. */
  readonly secrets: readonly Secret[];
}

/** Turns routes into domains, and says by which routes and balancers each workload is reached. */
export function lowerWaysIn<Secret extends { readonly name: string }>(
  context: Context,
  portsOf: PortsOf,
  tlsSecretOf: (namespace: string, name: string | undefined) => Secret | undefined,
): WaysIn<Secret> {
  const { routes, streams, balancers, routedBy, routedServices } = context.app.network;
  const entrances = new Entrances(portsOf);
  for (const [workload, manifests] of routedBy) entrances.addSources(workload, manifests);

  const secrets = new Map<SecretReference, Secret>();
  for (const reference of unique(gather(routes, ({ hosts }) => hosts).map(({ certificate }) => certificate))) {
    if (!reference) continue;
    const secret = tlsSecretOf(reference.namespace, reference.name);
    reference.place.take();
    if (secret) secrets.set(reference, secret);
    else
      reference.place.report(
        'adjusted',
        'the input has no certificate and key of this name, so the platform issues one',
      );
  }

  const lowered = gather(routes, (route) => lowerRoute(route, entrances));
  const domains = lowerDomains(lowered, secrets, entrances, context);
  for (const balancer of balancers) lowerBalancer(balancer, entrances, context.settings.options.protocol);
  for (const stream of streams) lowerStream(stream, entrances);
  const balanced = balancers.filter(({ guard }) => !guard.isPrivate).map(({ service }) => service);
  return {
    ...domains,
    entrances: entrances.finish(),
    namedServices: new Set([...routedServices, ...balanced]),
    secrets: unique(secrets.values()),
  };
}
