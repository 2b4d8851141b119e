import type { Workload } from '../../../../application/model.js';
import type { Guard, PathMatch, Route, Timeout } from '../../../../application/network/model.js';
import type { Field } from '../../../../kubernetes/field.js';
import type { Manifest } from '../../../../kubernetes/manifest.js';
import { getOrAdd } from '../../../../support/collections.js';
import type { Protocol } from '../../options.js';
import type { DirectPort, DomainRoute, Tags } from '../../resources.js';
import type { Port, Ports } from '../ports.js';
import { timeoutTagsOf } from './timeouts.js';

export type PortsOf = (workload: Workload) => Ports;

/** A way from the internet to a workload. */
export interface WayIn {
  readonly place: Field;
  readonly kind: 'balancer' | 'route';
  /** The container's TCP port. Absent for UDP. */
  readonly port?: number;
  /** Set when it needs a direct load balancer. */
  readonly direct?: DirectPort;
  /** It leads only to some of the port's paths. */
  readonly isPartial?: boolean;
  /** The paths that a route takes. */
  readonly match?: PathMatch;
  readonly guards: readonly Guard[];
}

/** What routes and balancers mean for one workload. */
export interface Entrance {
  readonly ways: readonly WayIn[];
  /**
   * The guards of all routes to it, each with the place of one such route. This includes the routes that could not be
   * converted, because a password on one of those still shows that some requests must be checked.
   */
  readonly guards: ReadonlyMap<Guard, Field>;
  /** The paths that private routes lead to, with the container's port. */
  readonly privatePaths: readonly { readonly port: number; readonly match: PathMatch }[];
  /** What routes and balancers speak to its ports, by number. It overrides what the ports say of themselves. */
  readonly protocols: ReadonlyMap<number, Protocol>;
  /** Tags that switch a behaviour of the platform on. */
  readonly tags: Tags;
  /** The objects whose warnings concern the workload. */
  readonly reliesOn: ReadonlySet<Manifest>;
}

type RouteToPath = Pick<Route, 'place' | 'backends' | 'timeouts'> & {
  readonly path: Pick<DomainRoute, 'prefix' | 'replacePrefix'> & { readonly match: PathMatch };
};

interface EntranceDraft {
  readonly ways: WayIn[];
  readonly guards: Map<Guard, Field>;
  readonly privatePaths: Entrance['privatePaths'][number][];
  readonly protocols: Map<number, Protocol>;
  readonly timeouts: Set<Timeout>;
  readonly reliesOn: Set<Manifest>;
}

/** Collects the entrance of each workload while the routes and balancers are lowered. */
export class Entrances {
  private readonly all = new Map<Workload, EntranceDraft>();

  constructor(readonly portsOf: PortsOf) {}

  finish(): Map<Workload, Entrance> {
    return new Map(
      Array.from(this.all, ([workload, { timeouts, ...rest }]) => [
        workload,
        { tags: timeoutTagsOf([...timeouts]), ...rest },
      ]),
    );
  }

  waysInto(workload: Workload): readonly WayIn[] {
    return this.all.get(workload)?.ways ?? [];
  }

  addWay(workload: Workload, way: WayIn): void {
    this.draft(workload).ways.push(way);
  }

  /** Opens a route to each of its backends, except those whose own Service is closed. */
  addRoute({ place, backends, path, timeouts = [] }: RouteToPath, routeGuards: readonly Guard[]): void {
    const isPartial = path.prefix !== '/' || path.replacePrefix !== undefined;
    for (const { workload, port, guards } of backends) {
      this.addSourcesOf(workload, guards);
      if (guards.some(({ isPrivate }) => isPrivate)) continue;
      this.addWay(workload, {
        place,
        kind: 'route',
        port,
        isPartial,
        match: path.match,
        guards: [...routeGuards, ...guards],
      });
      for (const timeout of timeouts) this.draft(workload).timeouts.add(timeout);
    }
  }

  addPrivateRoute({ backends, path: { match } }: RouteToPath): void {
    for (const { workload, port } of backends) this.draft(workload).privatePaths.push({ port, match });
  }

  addGuard(workload: Workload, guard: Guard, place: Field): void {
    this.draft(workload).guards.set(guard, place);
  }

  addSources(workload: Workload, sources: readonly Manifest[]): void {
    for (const source of sources) this.draft(workload).reliesOn.add(source);
  }

  addSourcesOf(workload: Workload, guards: readonly Guard[]): void {
    for (const { sources } of guards) this.addSources(workload, sources);
  }

  setProtocol(workload: Workload, port: number, protocol: Protocol): void {
    this.draft(workload).protocols.set(port, protocol);
  }

  protocolOf(workload: Workload, port: number): Protocol | undefined {
    return this.all.get(workload)?.protocols.get(port) ?? this.portsOf(workload).get(port)?.protocol;
  }

  private draft(workload: Workload): EntranceDraft {
    return getOrAdd(this.all, workload, () => ({
      ways: [],
      guards: new Map(),
      privatePaths: [],
      protocols: new Map(),
      timeouts: new Set(),
      reliesOn: new Set(),
    }));
  }
}

/** The port that the workload's public endpoint must lead to. The platform takes the first, so it is listed first. */
export function frontPortOf(ways: readonly WayIn[] = []): number | undefined {
  const tcp = ways.filter(({ port }) => port !== undefined);
  const throughEndpoint = tcp.filter(({ direct }) => !direct);
  const front = throughEndpoint.find(({ isPartial }) => !isPartial) ?? throughEndpoint[0] ?? tcp[0];
  return front?.port;
}

/** A workload's ports, each with the protocol that a route or a balancer speaks to it. */
export function withImposedProtocols(ports: Ports, entrance: Entrance | undefined): Ports {
  if (!entrance?.protocols.size) return ports;
  const imposed = new Map<number, Port>();
  for (const port of ports.values())
    imposed.set(port.number, { ...port, protocol: entrance.protocols.get(port.number) ?? port.protocol });
  return imposed;
}
