import { hasClusterName } from '../../../../kubernetes/host-names.js';
import { findHosts, type HostMention } from '../../../../kubernetes/hosts.js';
import { getOrAdd } from '../../../../support/collections.js';
import type { Place, Service, ServiceIndex, Workload } from '../../model.js';
import { movePortSettings, portEditOf, type PortlessHost, type PortMap } from './host-ports.js';
import { applyEdits, Rewrite, type Edit, type Remark, type Setting } from './rewrite.js';
import { externalNameOf, hostOf, isHeadless, replicaOf, targetPortOf, tcpPortsOf } from './services.js';

export type { Rewrite, Setting };

const REMARKS = {
  rewritten: { code: 'host-rewritten', message: 'a host is rewritten' },
  doubtful: { code: 'doubtful-host', message: "a Service's name is left as it is, since it may not be a host here" },
  api: { code: 'kubernetes-api', message: 'this names the Kubernetes API' },
  unknown: { code: 'unknown-host', message: 'this names a Service that is not in the input, and will not resolve' },
  deadEnd: { code: 'unknown-host', message: 'this names a Service that leads to no workload, and will not resolve' },
  computed: {
    code: 'unknown-host',
    message:
      'this has a name in the cluster that is put together at run time or is no plain host, and will not resolve',
    hint: 'Write the host out, or have it end as WORKLOAD.GVC.cpln.local. A replica is WORKLOAD-0.WORKLOAD.',
  },
} satisfies Record<string, Remark>;

/** Turns the names of Services into those of the workloads behind them. */
export class Discovery {
  private readonly portMaps = new Map<Service, PortMap>();

  constructor(private readonly services: ServiceIndex) {}

  find(namespace: string, name: string): Service | undefined {
    return this.services.get(namespace)?.get(name);
  }

  /** As `find`, but through an ExternalName that stands for another Service of the cluster. */
  resolve(namespace: string, name: string): Service | undefined {
    const service = this.find(namespace, name);
    const external = service && externalNameOf(service);
    const [inner] = external ? findHosts(external, { namespace: '', isService: this.isService }) : [];
    if (!service || inner?.form !== 'full') return service;
    return this.find(inner.namespace, inner.service);
  }

  /** Rewrites settings that are read together, so that a port in one follows its host in another. */
  rewrite(settings: readonly Setting[], namespace: string): Rewrite[] {
    const rewrites = settings.map((setting) => new Rewrite(setting));
    const portless = rewrites.flatMap((rewrite) => this.rewriteHosts(rewrite, namespace));
    if (portless.length > 0) movePortSettings(portless, rewrites);
    return rewrites;
  }

  /** Returns the hosts whose ports are still to be found. */
  private rewriteHosts(rewrite: Rewrite, namespace: string): PortlessHost[] {
    const { key, text } = rewrite.setting;
    const mentions = findHosts(text, { namespace, key, isService: this.isService, hasPort: this.hasPort });
    const [edits, portless]: [Edit[], PortlessHost[]] = [[], []];
    for (const mention of mentions) {
      const service = this.resolve(mention.namespace, mention.service);
      const host = this.follow(mention, service, rewrite, namespace);
      if (!service || host === undefined) continue;
      edits.push({ start: mention.start, end: mention.end, text: host });

      const ports = getOrAdd(this.portMaps, service, () => portMapOf(service));
      if (ports.size === 0) continue;
      const portEdit = portEditOf(text, mention, ports);
      if (portEdit) edits.push(portEdit);
      else portless.push({ mention, rewrite, ports });
    }
    if (edits.length > 0) rewrite.text = applyEdits(text, edits);
    const cuts = mentions.map(({ start, end }) => ({ start, end, text: ' ' }));
    if (hasClusterName(applyEdits(text, cuts))) rewrite.remark(REMARKS.computed);
    return portless;
  }

  /** The host that takes a mention's place, if any does. What becomes of it is recorded in `rewrite`. */
  private follow(
    mention: HostMention,
    service: Service | undefined,
    rewrite: Rewrite,
    from: string,
  ): string | undefined {
    const written = rewrite.setting.text.slice(mention.start, mention.end);
    const leave = (remark: Remark): undefined => void rewrite.remark({ ...remark, detail: written });
    if (mention.certainty === 'doubtful') return leave(REMARKS.doubtful);
    if (!service) return leave(written.startsWith('kubernetes.default.') ? REMARKS.api : REMARKS.unknown);

    const pod = mention.pod ?? replicaOf(service);
    const owner = pod === undefined ? undefined : statefulSetOf(pod, service);
    // `backup-1.db` is a file unless the Service has such a replica.
    if (mention.pod !== undefined && !owner && !mention.isQualified) return undefined;
    const backend = owner ?? service.backends[0];
    const host = owner && pod !== undefined ? replicaHost(owner, pod, from) : backend && hostOf(backend);
    const target = host ?? externalNameOf(service);
    if (target === undefined) return leave(REMARKS.deadEnd);

    const named = this.find(mention.namespace, mention.service) ?? service;
    for (const each of new Set([named, service])) {
      const workloads = getOrAdd(rewrite.calls, each, () => new Set<Workload>());
      if (backend) workloads.add(backend);
    }
    rewrite.remark({ ...REMARKS.rewritten, detail: `${written} becomes ${target}` });
    return target;
  }

  private readonly isService = (namespace: string, name: string): boolean => this.find(namespace, name) !== undefined;

  private readonly hasPort = (namespace: string, name: string, port: number): boolean => {
    const service = this.resolve(namespace, name);
    const ports = service?.spec.value?.ports ?? [];
    if (!service || ports.length === 0 || externalNameOf(service)) return port >= 80;
    if (ports.some((each) => each.port === port)) return true;
    return isHeadless(service) && service.backends[0]?.ports.has(port) === true;
  };
}

/** The StatefulSet behind a Service that has a pod of this name. An empty name may be that of any. */
function statefulSetOf(pod: string, { backends }: Service): Workload | undefined {
  const name = pod.replace(/-\d+$/, '');
  return backends.find(({ manifest }) => manifest.kind === 'StatefulSet' && (pod === '' || manifest.name === name));
}

/** A stateful replica is `NAME-0.NAME`. Where the text makes the first label at run time, only the rest is given. */
function replicaHost(owner: Workload, pod: string, from: string): string {
  const domain = from === owner.manifest.namespace ? owner.name : hostOf(owner);
  return pod === '' ? domain : `${owner.name}${pod.slice(owner.manifest.name.length)}.${domain}`;
}

/** Empty when callers need change nothing. Those of a headless Service dial the pods' own ports already. */
function portMapOf(service: Service): PortMap {
  const [backend] = service.backends;
  if (!backend || isHeadless(service)) return new Map();
  const pairs = tcpPortsOf(service).map((port) => [port.port, targetPortOf(port, backend) ?? port.port] as const);
  return new Map(pairs.some(([before, after]) => before !== after) ? pairs : []);
}

export function reportRewrite({ remarks }: Rewrite, place: Place, isSecret: boolean): void {
  for (const { code, message, detail, hint } of remarks.values())
    place.report(code, message, { detail: isSecret ? undefined : detail, hint });
}

/** Records that `caller` reaches what a rewritten text names. */
export function recordCalls({ calls }: Rewrite, caller: Workload): void {
  for (const [service, backends] of calls) {
    service.isNamed = true;
    for (const backend of backends) backend.callers.add(caller);
  }
}
