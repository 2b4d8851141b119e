// A host that is built into an image cannot be rewritten. This finds the containers that seem to have one.
import { namesHost, roleOfKey } from '../../../../application/hosts/keys.js';
import type { ContainerHosts, HostSurvey } from '../../../../application/hosts/survey.js';
import type { Workload } from '../../../../application/model.js';
import { getOrAdd, groupBy, mapFrom } from '../../../../support/collections.js';
import type { Context } from '../context.js';
import type { Destinations, HostDestination } from './destinations.js';
import { builtInNameHint } from './unnamed-services.js';

const WAITS = /\b(?:until|while)\b|wait/;
/** A variable that goes with a server's address, such as `REDIS_PASSWORD`. The group is the server's name. */
const LOGIN_VARIABLE = /^(\w+?)_(?:PORT|USER(?:NAME)?|PASS(?:WORD)?|DB|DATABASE)$/;
/** A rule that admits more workloads than this names a whole tier, and not the callers. */
const MAX_ADMITTED = 5;
/** Many workloads may share many rules, and a bound keeps the search linear. */
const MAX_RULES = 10;

export function reportBuiltInCallers({ containers }: HostSurvey, destinations: Destinations, context: Context): void {
  const callers = new BuiltInCallers([...containers.values()], destinations, context);
  callers.reportWaiting();
  callers.reportSamePrograms();
  callers.reportLogins();
  callers.reportAdmitted();
}

class BuiltInCallers {
  private readonly called: ReadonlyMap<ContainerHosts, ReadonlyMap<Workload, HostDestination>>;
  /** The workloads that anything calls. The Service of any other gets a warning of its own. */
  private readonly backends = new Map<Workload, HostDestination>();
  private readonly running: readonly ContainerHosts[];
  private readonly waitingSteps: ReadonlySet<ContainerHosts>;
  /** The containers that can tell a pod of a host. An init container that does more than wait may write it into a file. */
  private readonly byPod: ReadonlyMap<Workload, ContainerHosts[]>;
  private readonly reported = new Map<Workload, Set<Workload>>();

  constructor(
    all: readonly ContainerHosts[],
    destinations: Destinations,
    private readonly context: Context,
  ) {
    this.called = mapFrom(all, (each) => backendsOf(each, destinations));
    for (const called of this.called.values())
      for (const [backend, destination] of called) this.backends.set(backend, destination);
    this.running = all.filter((each) => !isStep(each));
    this.waitingSteps = new Set(all.filter((each) => isStep(each) && waits(each)));
    this.byPod = groupBy(
      all.filter((each) => !this.waitingSteps.has(each)),
      ({ workload }) => workload,
    );
  }

  reportWaiting(): void {
    for (const step of this.waitingSteps)
      for (const destination of this.called.get(step)?.values() ?? [])
        this.report(this.byPod.get(step.workload)?.[0], destination, 'an init container waits for it');
  }

  /** Of two workloads that run the same image and command, one may have `DB_HOST` set while the other has no host at all. */
  reportSamePrograms(): void {
    const callsAny = (each: ContainerHosts): boolean => this.called.get(each)?.size !== 0;
    const isUntold = ({ workload }: ContainerHosts): boolean => !this.byPod.get(workload)?.some(callsAny);
    // Only the images of such containers matter, and an image is much cheaper to compare than a program.
    const images = new Set(this.running.filter(isUntold).map(({ container }) => container.value.image));
    const alike = this.running.filter(({ container }) => images.has(container.value.image));
    for (const sameProgram of groupBy(alike, programOf).values()) {
      const example = sameProgram.find(callsAny);
      if (!example) continue;
      const evidence = `${example.workload.manifest.name} runs the same program and calls it`;
      for (const caller of sameProgram.filter(isUntold))
        for (const destination of this.called.get(example)?.values() ?? []) this.report(caller, destination, evidence);
    }
  }

  /** A container has `REDIS_PASSWORD` and no `REDIS_HOST`, and there is a workload or a Service called `redis`. */
  reportLogins(): void {
    const byName = new Map<string, HostDestination>();
    for (const [backend, destination] of this.backends)
      for (const { manifest } of [backend, ...backend.services])
        byName.set(`${manifest.namespace}/${manifest.name.toUpperCase().replaceAll('-', '_')}`, destination);
    for (const caller of byName.size > 0 ? this.running : [])
      for (const { key } of caller.variables) {
        const server = LOGIN_VARIABLE.exec(key)?.[1];
        const destination = server && byName.get(`${caller.workload.manifest.namespace}/${server}`);
        if (destination && !hasAddressVariable(caller, server)) this.report(caller, destination, `it has ${key}`);
      }
  }

  reportAdmitted(): void {
    const { isolations } = this.context.app.network;
    for (const [backend, destination] of this.backends)
      for (const { peers } of isolations.get(backend)?.ingress?.rules.slice(0, MAX_RULES) ?? [])
        for (const workload of peers.workloads.size <= MAX_ADMITTED ? peers.workloads : []) {
          const [caller] = this.byPod.get(workload) ?? [];
          if (caller && !mayGetAddressElsewhere(caller))
            this.report(caller, destination, 'a NetworkPolicy lets it call there');
        }
  }

  /** Warns once, unless something in the caller's pod names the destination. */
  private report(caller: ContainerHosts | undefined, destination: HostDestination, evidence: string): void {
    const { backend, services, host, ports, portOf } = destination;
    if (!caller || !backend || backend === caller.workload) return;
    // Parts of one program wait for each other, as a worker does for the server that migrates their database.
    const isSameProgram = backend.containers.some(({ value }) => value.image === caller.container.value.image);
    const isTold = this.byPod.get(caller.workload)?.some((each) => this.called.get(each)?.has(backend));
    const reported = getOrAdd(this.reported, caller.workload, () => new Set<Workload>());
    if (isSameProgram || isTold || reported.has(backend)) return;
    reported.add(backend);
    const message = `this image may have the name of the Service ${services.at(-1)?.manifest.name} built in: ${evidence}, yet nothing tells this container where it is`;
    const detail = ports.length === 1 ? `${host}:${portOf(ports[0] as number)}` : host;
    const hint = builtInNameHint(this.context.settings);
    caller.container.at('image').report('service-not-named', message, { detail, hint });
  }
}

function isStep({ workload, container }: ContainerHosts): boolean {
  return workload.initContainers.includes(container);
}

/** Whether a container has a variable such as `REDIS_HOST` or `REDIS_URL`, wherever that leads. */
function hasAddressVariable({ variables, container }: ContainerHosts, server: string): boolean {
  const names = [...variables.map(({ key }) => key), ...(container.value.env ?? []).map(({ name }) => name)];
  return names.some((name) => name.includes(server) && namesHost(roleOfKey(name)));
}

/** Whether a container reads a Secret or a ConfigMap, which may have an address in a form that is not seen. */
function mayGetAddressElsewhere({ container: { value } }: ContainerHosts): boolean {
  return Boolean(value.envFrom ?? value.env?.some(({ name, valueFrom }) => valueFrom && namesHost(roleOfKey(name))));
}

function backendsOf({ mentions }: ContainerHosts, destinations: Destinations): Map<Workload, HostDestination> {
  const backends = new Map<Workload, HostDestination>();
  for (const mention of mentions) {
    const destination = mention.use === 'none' ? undefined : destinations.of(mention);
    if (destination?.backend) backends.set(destination.backend, destination);
  }
  return backends;
}

function waits({ container: { value } }: ContainerHosts): boolean {
  const words = [value.name, ...(value.command ?? []), ...(value.args ?? [])];
  return words.some((text) => WAITS.test(text));
}

function programOf({ workload, container: { value } }: ContainerHosts): string {
  return JSON.stringify([workload.manifest.namespace, value.image, value.command, value.args]);
}
