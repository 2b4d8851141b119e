import type { Code } from '../../../../diagnostics/catalogue/index.js';
import { hostStem, portStem } from '../../../../kubernetes/host-keys.js';
import { findHosts, type HostContext, type HostMention } from '../../../../kubernetes/hosts.js';
import type { Place, Service, ServiceIndex, Workload } from '../../model.js';
import { findServicePort, hostOf, isHeadless, replicaOf, targetPortOf } from './services.js';

/** A value with the name of its variable, flag or entry. */
export interface Setting {
  readonly key: string | undefined;
  readonly text: string;
}

interface Remark {
  readonly code: Code;
  readonly message: string;
  /** It quotes the text, and so is left out where that is secret. */
  readonly detail: string;
}

/** A setting with its Service names replaced. */
export interface Rewrite {
  text: string;
  readonly calls: { readonly service: Service; readonly backend: Workload | undefined }[];
  readonly remarks: Remark[];
}

interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** A host with no port beside it, whose Service forwards some port to another number. */
interface PortlessHost {
  readonly mention: HostMention;
  readonly rewrite: Rewrite;
  readonly moves: ReadonlyMap<number, number>;
}

const SCHEME_PORTS = new Map(
  Object.entries({
    http: 80,
    ws: 80,
    h2c: 80,
    https: 443,
    wss: 443,
    redis: 6379,
    postgres: 5432,
    postgresql: 5432,
    mysql: 3306,
    mariadb: 3306,
    mongodb: 27017,
    amqp: 5672,
    nats: 4222,
  }),
);
const PORT_SETTING = /([\w.-]{0,80}port\w{0,7})["']?[ \t]*[:= ][ \t]*["']?(\d+)/dgi;
const NEARBY = 200;

/** Turns the names of Services into those of the workloads behind them. */
export class Discovery {
  constructor(private readonly services: ServiceIndex) {}

  private readonly isService = (namespace: string, name: string): boolean => this.find(namespace, name) !== undefined;

  private readonly hasPort = (namespace: string, name: string, port: number): boolean => {
    const service = this.find(namespace, name);
    const ports = service?.spec.value?.ports ?? [];
    if (!service || ports.length === 0) return port >= 80;
    return (
      ports.some((each) => each.port === port) || (isHeadless(service) && service.backends[0]?.ports.has(port) === true)
    );
  };

  find(namespace: string, name: string): Service | undefined {
    return this.services.get(namespace)?.get(name);
  }

  /** Rewrites settings that are read together, so that a port in one follows its host in another. */
  rewrite(settings: readonly Setting[], namespace: string): Rewrite[] {
    const portless: PortlessHost[] = [];
    const rewrites = settings.map(({ key, text }) =>
      this.rewriteText(text, { namespace, key, isService: this.isService, hasPort: this.hasPort }, portless),
    );
    if (portless.length > 0) movePorts(settings, rewrites, portless);
    return rewrites;
  }

  private rewriteText(text: string, context: HostContext, portless: PortlessHost[]): Rewrite {
    const rewrite: Rewrite = { text, calls: [], remarks: [] };
    const edits: Edit[] = [];
    for (const mention of findHosts(text, context)) {
      const written = text.slice(mention.start, mention.end);
      const service = this.throughExternalName(this.find(mention.namespace, mention.service));
      if (!service || mention.certainty === 'doubtful') {
        rewrite.remarks.push(service ? doubtful(written) : unknown(written));
        continue;
      }
      const backend = backendFor(service, mention);
      const host = backend
        ? addressOf(backend, mention.pod ?? replicaOf(service), context.namespace)
        : service.spec.value?.externalName?.replace(/\.$/, '');
      if (host === undefined) continue;
      rewrite.calls.push({ service, backend });
      rewrite.remarks.push({
        code: 'host-rewritten',
        message: 'a host is rewritten',
        detail: `${written} becomes ${host}`,
      });
      edits.push({ start: mention.start, end: mention.end, text: host });

      const moves = backend && !isHeadless(service) ? movedPorts(service, backend) : undefined;
      const portEdit = moves?.size ? editPort(text, mention, moves) : 'none';
      if (typeof portEdit === 'object') edits.push(portEdit);
      else if (moves && portEdit === 'elsewhere') portless.push({ mention, rewrite, moves });
    }
    if (edits.length > 0) rewrite.text = applyEdits(text, edits);
    return rewrite;
  }

  /** An ExternalName may stand for another Service of the cluster. */
  private throughExternalName(service: Service | undefined): Service | undefined {
    const name = service?.spec.value?.externalName;
    const [inner] = name?.includes('.svc') ? findHosts(name, { namespace: '', isService: this.isService }) : [];
    return (inner && this.find(inner.namespace, inner.service)) ?? service;
  }
}

function doubtful(detail: string): Remark {
  return {
    code: 'doubtful-host',
    message: "a Service's name is left as it is, since it may not be a host here",
    detail,
  };
}

function unknown(detail: string): Remark {
  if (detail.startsWith('kubernetes.default.'))
    return { code: 'kubernetes-api', message: 'this names the Kubernetes API', detail };
  return {
    code: 'unknown-host',
    message: 'this names a Service that is not in the input, and will not resolve',
    detail,
  };
}

function backendFor({ backends }: Service, { pod }: HostMention): Workload | undefined {
  const owner = pod?.replace(/-\d+$/, '');
  return (owner ? backends.find(({ manifest }) => manifest.name === owner) : undefined) ?? backends[0];
}

/** A stateful replica is `NAME-0.NAME`, within its gvc. */
function addressOf(backend: Workload, pod: string | undefined, from: string): string {
  if (pod === undefined) return hostOf(backend);
  const domain = from === backend.manifest.namespace ? backend.name : hostOf(backend);
  if (pod === '') return domain;
  const ordinal = backend.manifest.kind === 'StatefulSet' ? /-\d+$/.exec(pod)?.[0] : undefined;
  return ordinal ? `${backend.name}${ordinal}.${domain}` : hostOf(backend);
}

function movedPorts(service: Service, backend: Workload): Map<number, number> {
  const moves = new Map<number, number>();
  for (const port of service.spec.value?.ports ?? []) {
    const target = targetPortOf(findServicePort(service, port.port) ?? port, backend);
    if (target !== undefined && target !== port.port) moves.set(port.port, target);
  }
  return moves;
}

/** Changes the port that goes with a host: after it, implied by its scheme, or in a setting close by. */
function editPort(text: string, mention: HostMention, moves: ReadonlyMap<number, number>): Edit | 'none' | 'elsewhere' {
  const { port, scheme, end, key } = mention;
  if (port) return moves.has(port.number) ? { ...port, text: String(moves.get(port.number)) } : 'none';
  const implied = text[end] === ':' ? undefined : SCHEME_PORTS.get(scheme ?? '');
  if (implied !== undefined) return moves.has(implied) ? { start: end, end, text: `:${moves.get(implied)}` } : 'none';

  const from = Math.max(0, mention.start - NEARBY);
  const distance = ({ start }: Edit): number => (start > end ? start - end : 2 * (mention.start - start));
  const candidates = [...text.slice(from, end + NEARBY).matchAll(PORT_SETTING)]
    .filter(
      ([, name = '', number]) => key !== undefined && portStem(name) === hostStem(key) && moves.has(Number(number)),
    )
    .map((match) => {
      const [start, stop] = match.indices?.[2] ?? [0, 0];
      return { start: from + start, end: from + stop, text: String(moves.get(Number(match[2]))) };
    });
  return candidates.sort((a, b) => distance(a) - distance(b))[0] ?? 'elsewhere';
}

function movePorts(
  settings: readonly Setting[],
  rewrites: readonly Rewrite[],
  portless: readonly PortlessHost[],
): void {
  const indexByStem = new Map(settings.map(({ key }, index) => [key === undefined ? key : portStem(key), index]));
  for (const { mention, rewrite, moves } of portless) {
    const index = mention.key === undefined ? -1 : (indexByStem.get(hostStem(mention.key)) ?? -1);
    const [setting, portRewrite] = [settings[index], rewrites[index]];
    const target = moves.get(Number(setting?.text));
    if (setting && portRewrite && target !== undefined) {
      portRewrite.text = setting.text.replace(/\d+/, String(target));
      portRewrite.remarks.push({
        code: 'host-rewritten',
        message: 'a port changes with its host',
        detail: `${Number(setting.text)} becomes ${target}`,
      });
    } else if (!setting && !(moves.size === 1 && moves.has(80))) {
      // Plain HTTP with no port reaches the first port by itself.
      const changes = Array.from(moves, ([before, after]) => `${before} is now ${after}`).join(', ');
      const message = 'no port is given with this host, and the one that the program has built in may be wrong';
      rewrite.remarks.push({ code: 'port-changed', message, detail: changes });
    }
  }
}

function applyEdits(text: string, edits: Edit[]): string {
  let [result, position] = ['', 0];
  for (const edit of edits.sort((a, b) => a.start - b.start)) {
    // Two hosts may share one port.
    if (edit.start < position) continue;
    result += text.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  return result + text.slice(position);
}

export function reportRewrite({ remarks }: Rewrite, place: Place, isSecret: boolean): void {
  for (const { code, message, detail } of remarks) place.report(code, message, isSecret ? undefined : { detail });
}

/** Records that `caller` reaches what a rewritten text names. */
export function recordCalls({ calls }: Rewrite, caller: Workload): void {
  for (const { service, backend } of calls) {
    service.isNamed = true;
    backend?.callers.add(caller);
  }
}
