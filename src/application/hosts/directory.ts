// Everything that a host name may stand for: a Service, one that an operator would make, or an entry of `hosts`.
import type { Field } from '../../kubernetes/field.js';
import type { Manifest } from '../../kubernetes/manifest.js';
import { groupBy } from '../../support/collections.js';
import type { Application } from '../index.js';
import type { OperatorService, Service, Workload } from '../model.js';
import { externalNameOf, findService, isHeadless, resolveService } from '../services.js';
import { fullNameOf, type Directory, type ServiceName } from './names.js';
import { publishedNamesOf, type Publisher } from './published-names.js';

/** An entry of `hosts` in kubeferry.yaml. */
export interface HostAnswer {
  readonly place: Field<string>;
  readonly host: string;
  /** Absent when the port stays. */
  readonly port?: number;
}

interface Address {
  readonly host: string;
  readonly service?: Omit<ServiceName, 'form'>;
  readonly ports: readonly { readonly number?: number }[];
}

const HOST_AND_PORT = /^(.*?)\.?(?::(\d+))?$/;

export class HostDirectory implements Directory {
  /** By the name that the input uses, in lower case. A key that has a port is also there without it, as null. */
  private readonly answers = new Map<string, HostAnswer | null>();
  private readonly operatorServices: ReadonlyMap<string, OperatorService>;
  private readonly published: ReadonlyMap<string, Publisher>;
  private readonly namespaces: ReadonlySet<string>;
  private customResources: ReadonlyMap<string, Manifest[]> | undefined;

  constructor(private readonly app: Application) {
    this.operatorServices = new Map(
      app.operatorServices.map((each) => [`${each.name}.${each.manifest.namespace}`, each]),
    );
    this.published = publishedNamesOf(app);
    this.namespaces = new Set([...app.pods.keys(), ...app.services.keys()]);
    for (const place of app.answers.config.root.at('hosts').entries()) {
      const [, name = '', from] = HOST_AND_PORT.exec(place.key.toLowerCase()) ?? [];
      const [, host = '', port] = HOST_AND_PORT.exec(place.value) ?? [];
      const full = fullNameOf(name);
      const key = full ? shortestSpelling(full) : name;
      if (!this.answers.has(key)) this.answers.set(key, null);
      this.answers.set(from ? `${key}:${from}` : key, { place, host, port: port ? Number(port) : undefined });
    }
  }

  isService(namespace: string, name: string): boolean {
    if (findService(this.app.services, namespace, name)) return true;
    if (this.operatorServices.size + this.answers.size === 0) return false;
    const qualified = `${name}.${namespace}`;
    // An entry for `ledger` is about `ledger.shop` too, but not about `ledger.com`.
    const isAnswered = this.answers.has(name) && this.namespaces.has(namespace);
    return isAnswered || this.operatorServices.has(qualified) || this.answers.has(qualified);
  }

  isListed(host: string): boolean {
    return this.answers.has(host) || this.published.has(host);
  }

  /** The server of the input that external-dns gives this name. */
  publisherOf(host: string): Publisher | undefined {
    return this.published.get(host);
  }

  isNamespace(name: string): boolean {
    return this.namespaces.has(name);
  }

  hasPort(namespace: string, name: string, port: number): boolean {
    const service = resolveService(this.app.services, namespace, name);
    const ports = service?.spec.value?.ports ?? [];
    if (!service || ports.length === 0 || externalNameOf(service)) return port >= 80;
    if (ports.some((each) => each.port === port)) return true;
    // A headless Service gives the pods' own addresses, so all their ports are within reach.
    const containers = isHeadless(service) ? (service.backends[0]?.containers ?? []) : [];
    return containers.some(({ value }) => value.ports?.some(({ containerPort }) => containerPort === port));
  }

  hasReplica(namespace: string, name: string, pod: string): boolean {
    const service = resolveService(this.app.services, namespace, name);
    return service !== undefined && (ownerOfReplica(service, pod) ?? ownerOfHostName(service, pod)) !== undefined;
  }

  /** The most specific entry for a mention: by its full spelling before its first label, and with its port before none. */
  answerFor({ host, service, ports }: Address): HostAnswer | undefined {
    if (this.answers.size === 0) return undefined;
    const names = service ? [shortestSpelling(service), service.pod === undefined ? service.name : host] : [host];
    const keys = names.flatMap((name) => [`${name}:${ports[0]?.number}`, name]);
    return keys.map((key) => this.answers.get(key)).find((answer) => !!answer);
  }

  operatorServiceOf({ name, namespace }: ServiceName): OperatorService | undefined {
    return this.operatorServices.get(`${name}.${namespace}`);
  }

  /** The custom resource whose name a host starts with. Its operator probably makes `basket-client` for `basket`. */
  likelyMakerOf(name: string, namespace: string): Manifest | undefined {
    this.customResources ??= groupBy(
      this.app.leftOut.filter(
        ({ group }) => group.includes('.') && !/(?:k8s\.io|monitoring\.coreos\.com)$/.test(group),
      ),
      (each) => `${each.name}.${each.namespace}`,
    );
    for (let end = name.length; end > 0; end = name.lastIndexOf('-', end - 1)) {
      const [maker] = this.customResources.get(`${name.slice(0, end)}.${namespace}`) ?? [];
      if (maker) return maker;
    }
    return undefined;
  }
}

function shortestSpelling({ pod, name, namespace }: Omit<ServiceName, 'form'>): string {
  return `${pod === undefined ? '' : `${pod}.`}${name}.${namespace}`;
}

/** The StatefulSet behind a Service that has a pod of this name. An empty name may be that of any. */
export function ownerOfReplica({ backends }: Service, pod: string): Workload | undefined {
  const name = /^(.+)-\d+$/.exec(pod)?.[1];
  return backends.find(({ manifest, stateful }) => stateful && (pod === '' || manifest.name === name));
}

/** The workload behind a Service whose pods have this `hostname`, and the Service as their `subdomain`. */
export function ownerOfHostName({ backends, manifest }: Service, name: string | undefined): Workload | undefined {
  if (!name) return undefined;
  return backends.find(({ pod: { value } }) => value?.subdomain === manifest.name && value.hostname === name);
}
