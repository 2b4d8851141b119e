import { answerFor } from '../../../application/answers.js';
import type { Application } from '../../../application/index.js';
import type { Hold, Workload } from '../../../application/model.js';
import { portNumberOf } from '../../../application/ports.js';
import type { Suggestion } from '../../../diagnostics/suggestion.js';
import type { Field } from '../../../kubernetes/field.js';
import type * as k8s from '../../../kubernetes/types.generated.js';
import { getOrAdd } from '../../../support/collections.js';
import type { Protocol } from '../options.js';
import { portRefusal } from '../platform.js';
import type { Container } from '../resources.js';
import type { Dial } from './hosts/dials.js';
import { protocolFrom, type Evidence } from './protocols.js';

/** A TCP port that a workload listens on and that the platform allows. */
export interface Port {
  readonly number: number;
  readonly container: k8s.Container;
  /** Absent when nothing shows what it speaks. */
  readonly protocol?: Protocol;
  /** What kubeferry.yaml says that it speaks. Only `--protocol` overrules that. */
  readonly answeredProtocol?: Protocol;
}

/** A workload's ports by their numbers. */
export type Ports = ReadonlyMap<number, Port>;

export interface DeclaredPorts {
  readonly ports: Ports;
  /** One for each port that is called and that the platform does not allow. */
  readonly holds: readonly Hold[];
}

/** A port while the evidence of its protocol is being read. */
type PortDraft = Omit<Port, 'protocol'> & Evidence;

const USUAL_HTTP_PORTS = new Set([80, 8080]);

/** Finds the ports that a workload listens on, from its containers, its Services and its callers, and what each speaks. */
export function declarePorts(
  workload: Workload,
  dials: readonly Dial[],
  { network, answers }: Application,
): DeclaredPorts {
  if (workload.job) {
    for (const container of workload.containers)
      container.at('ports').drop('no-effect', 'a cron workload takes no calls');
    return { ports: new Map(), holds: [] };
  }
  const list = new PortList(workload, answers.config.root.value.protocol);
  for (const container of workload.containers)
    for (const port of container.at('ports').items()) {
      const number = portNumberOf(port.at('containerPort').take(), workload) as number;
      const name = port.at('name').take() ?? '';
      list.add(port, number, container.value, transportOf(port))?.names.push(name);
    }
  for (const { spec } of workload.services) for (const port of spec.at('ports').items()) addServicePort(port, list);
  // A serverless workload has exactly one port.
  for (const { value } of workload.serverless ? [] : workload.containers)
    for (const exposed of workload.imageFacts?.(value.image)?.tcpPorts ?? []) {
      const number = portNumberOf(exposed, workload) as number;
      if (!portRefusal(number)) list.add(workload.pod, number, value);
    }
  for (const dial of dials) addDial(dial, list);
  for (const { value } of workload.containers) learnFromProbes(list, value);

  // A workload that is only routed to, and has no other port, is as unreachable as one that is called.
  const isCutOff = list.drafts.size === 0 && network.routedBy.has(workload);
  const holds: Hold[] = [];
  for (const [number, place] of list.refused) {
    const isCalled = isCutOff || dials.some(({ port, caller }) => port === number && caller !== workload);
    const suggestions = [movedPortAnswer(number, workload)];
    const remedy = 'Have the server listen on another port, through its arguments or variables, and give that number.';
    const message = portRefusal(number) as string;
    if (isCalled)
      holds.push({
        place,
        code: 'port-not-allowed',
        message: `${message}, so its callers cannot reach it`,
        remedy,
        suggestions,
      });
    else place.report('port-not-allowed', message, { hint: remedy, suggestions });
  }
  const ports = new Map<number, Port>();
  for (const draft of list.drafts.values()) {
    const { number, container, answeredProtocol } = draft;
    ports.set(number, { number, container, protocol: protocolFrom(draft), answeredProtocol });
  }
  return { ports, holds };
}

class PortList {
  readonly drafts = new Map<number, PortDraft>();
  /** The numbers that the platform does not allow, each with the first place that has it. */
  readonly refused = new Map<number, Field>();
  private readonly notTcp = new Set<string>();

  /** @param protocol What kubeferry.yaml says of all ports. */
  constructor(
    readonly workload: Workload,
    private readonly protocol: Protocol | undefined,
  ) {}

  /** Returns the port, unless the platform cannot have it. */
  add(place: Field, number: number, container: k8s.Container, transport = 'TCP'): PortDraft | undefined {
    if (transport !== 'TCP') {
      if (!this.notTcp.has(transport + number))
        place.report('udp-port', `workloads cannot reach one another over ${transport}`);
      this.notTcp.add(transport + number);
      return undefined;
    }
    const { portAnswers } = this.workload;
    const answer = portAnswers && [...portAnswers].find(([port, each]) => (each.number ?? port) === number)?.[1];
    answer?.place.take();
    if (portRefusal(number)) return void getOrAdd(this.refused, number, () => (answer?.number ? answer.place : place));
    return getOrAdd(this.drafts, number, () => {
      const image = container.image ?? '';
      const answeredProtocol = answer?.protocol ?? this.protocol;
      return { number, container, answeredProtocol, image, names: [], schemes: new Set<string>() };
    });
  }
}

function addServicePort(port: Field<k8s.ServicePort>, list: PortList): void {
  const { workload } = list;
  const own = port.at('port').take();
  const number = portNumberOf(port.at('targetPort').take() || own, workload);
  if (number === undefined) {
    port.take();
    port.at('targetPort').report('dangling-reference', `${workload.manifest.name} has no port of this name`);
    return;
  }
  const target = list.add(port, number, listenerOf(workload, number), transportOf(port));
  if (number !== own)
    port.at('port').report('port-changed', `there is no port mapping, so callers dial ${number} in place of ${own}`, {
      severity: 'note',
    });
  const name = port.at('name').take();
  const appProtocol = port.at('appProtocol');
  if (!target) return;
  if (name) target.names.unshift(name);
  target.appProtocol ??= appProtocol.value;
  appProtocol.drop('adjusted', "it decides the port's protocol, unless a caller, a route or --protocol says otherwise");
}

/** A pod takes calls on any port, declared or not, while a workload takes them only on those that it lists. */
function addDial({ port, scheme, isDirect }: Dial, list: PortList): void {
  const { workload, drafts, refused } = list;
  if (isDirect && port > 0 && port < 65_536 && !drafts.has(port) && !refused.has(port)) {
    const container = listenerOf(workload, port);
    const place = (workload.containers.find(({ value }) => value === container) as Field<k8s.Container>).at('name');
    if (list.add(place, port, container)) place.report('adjusted', `the port ${port} is declared, since it is dialled`);
  }
  if (scheme) drafts.get(port)?.schemes.add(scheme);
}

/** The answer that moves a port, keyed by its number in the source. */
function movedPortAnswer(number: number, { manifest, portAnswers }: Workload): Suggestion {
  const [original = number] = [...(portAnswers ?? [])].find(([, answer]) => answer.number === number) ?? [];
  return answerFor(manifest, ['ports', String(original), 'number'], number < 80 ? number + 8000 : number + 100, {
    assumed: original,
  });
}

/** Whether the platform allows a port. When it does not, that is reported at `place`. */
export function isUsable(place: Field, port: number, consequence = ''): boolean {
  const refusal = portRefusal(port);
  if (refusal) place.report('port-not-allowed', refusal + consequence);
  return !refusal;
}

function transportOf(port: Field<{ protocol?: string }>): string {
  return port.at('protocol').take() || 'TCP';
}

function probesOf({ readinessProbe, livenessProbe, startupProbe }: k8s.Container): k8s.Probe[] {
  return [readinessProbe, livenessProbe, startupProbe].filter((probe) => probe !== undefined);
}

/** The container that most likely listens on a port that none declares. */
function listenerOf({ containers, imageFacts }: Workload, port: number): k8s.Container {
  const isProbed = ({ httpGet, tcpSocket, grpc }: k8s.Probe): boolean => (httpGet ?? tcpSocket ?? grpc)?.port === port;
  const probed = containers.length > 1 ? containers.find(({ value }) => probesOf(value).some(isProbed)) : undefined;
  const exposing = containers.find(({ value }) => imageFacts?.(value.image)?.tcpPorts.includes(port));
  return (probed ?? exposing ?? containers[0])?.value as k8s.Container;
}

function learnFromProbes({ drafts, workload }: PortList, container: k8s.Container): void {
  for (const { httpGet, grpc } of probesOf(container)) {
    const handler = httpGet ?? grpc;
    const port = handler && drafts.get(portNumberOf(handler.port, workload, container) ?? 0);
    if (port) port.probed ??= grpc ? 'grpc' : httpGet?.scheme === 'HTTPS' ? 'tcp' : 'http';
  }
}

/** `tcp` carries anything, so it is the choice where nothing is known. */
export function protocolOf({ number, protocol, answeredProtocol }: Port, chosen: Protocol | undefined): Protocol {
  return chosen ?? answeredProtocol ?? protocol ?? (USUAL_HTTP_PORTS.has(number) ? 'http' : 'tcp');
}

/** The ports of one container. `front` is the one that the public endpoint must lead to, so it comes first. */
export function containerPortsOf(
  container: k8s.Container,
  ports: Ports,
  front: Port | undefined,
  chosen: Protocol | undefined,
): Container['ports'] {
  const own = [...ports.values()]
    .filter((port) => port.container === container)
    .sort((a, b) => Number(b.number === front?.number) - Number(a.number === front?.number));
  return own.length > 0 ? own.map((port) => ({ number: port.number, protocol: protocolOf(port, chosen) })) : undefined;
}
