import type { Field } from '../../../../kubernetes/field.js';
import type * as k8s from '../../../../kubernetes/types.generated.js';
import { unlessEmpty } from '../../../../support/collections.js';
import { quoted } from '../../../../support/words.js';
import { PLATFORM_QUESTIONS } from '../../questions.js';
import type { Command, Container, WorkloadType } from '../../resources.js';
import { CONTAINER_NAME, mendName } from '../names.js';
import { lowerCommand } from '../pod/command.js';
import { type Draft } from '../pod/draft.js';
import type { Environment } from '../pod/environment.js';
import { checkInjectedPort, mainPortOf } from '../pod/injected-port.js';
import { checkGracefulStop, lowerLifecycle } from '../pod/lifecycle.js';
import { lowerMetrics } from '../pod/metrics.js';
import { lowerProbes } from '../pod/probes.js';
import { withRootFilesAside } from '../pod/root-files.js';
import type { WorkloadScope } from '../pod/scope.js';
import { SIGNAL_FOLDER } from '../pod/signals.js';
import { lowerSize, type Sizing } from '../pod/sizes.js';
import { lowerWords } from '../pod/words.js';
import { containerPortsOf, type Port, type Ports } from '../ports.js';
import type { MountedDraft } from './draft-pod.js';

export interface SizedContainer extends Sizing {
  readonly source: k8s.Container;
  readonly origin: Field;
  readonly container: Container;
}

/** A workload's ports, with the one that its public endpoint must lead to. */
export interface WorkloadPorts {
  readonly ports: Ports;
  readonly front: Port | undefined;
}

export function lowerContainers(
  drafts: readonly MountedDraft[],
  type: WorkloadType,
  { ports, front }: WorkloadPorts,
  scope: WorkloadScope,
): SizedContainer[] {
  const { workload, app, settings } = scope;
  const scraped = lowerMetrics(workload, ports);
  const inheritEnv = app.answers.take(workload, PLATFORM_QUESTIONS.inheritEnv)?.value;
  const lowered = drafts.map((draft) => {
    const { source, environment, launcher } = draft;
    const convertExec = (exec: Field<k8s.ExecAction>): Command | undefined => lowerExec(exec, draft, scope);
    const { size, reserved } = lowerSize(source, type === 'stateful', scope);
    const mainPort = mainPortOf(draft, ports, scope);
    const first = front?.container === source.value ? front : mainPort;
    const ownPorts = containerPortsOf(source.value, ports, first, settings.options.protocol);
    if (type === 'standard') checkInjectedPort(draft, ownPorts?.[0]?.number, mainPort, scope);
    if (type !== 'cron') checkGracefulStop(draft);
    const stepsAreDone = ownPorts && stepsProbeOf(draft);
    const name = nameOf(source);
    const image = imageOf(source.at('image'));
    const { command, args } = lowerCommand(draft, scope);
    const probes = lowerProbes({
      workload,
      container: source,
      convertExec,
      awaitsSteps: launcher.awaitsSteps,
      stepsAreDone,
    });
    const container: Container = {
      name,
      image,
      command,
      args,
      workingDir: source.at('workingDir').take() || undefined,
      cpu: size.cpu,
      memory: size.memory,
      minCpu: size.minCpu,
      minMemory: size.minMemory,
      gpu: size.gpu,
      ports: ownPorts,
      inheritEnv,
      env: variablesOf(environment),
      volumes: draft.mounts,
      readinessProbe: probes.readinessProbe,
      livenessProbe: probes.livenessProbe,
      lifecycle: lowerLifecycle(source.at('lifecycle'), convertExec),
      metrics: scraped?.container === source.value ? scraped.metrics : undefined,
    };
    return { size, reserved, source: source.value, origin: source, container };
  });
  // The public endpoint leads to the first port of the first container.
  return lowered.sort((a, b) => Number(b.source === front?.container) - Number(a.source === front?.container));
}

function variablesOf({ values }: Environment): Container['env'] {
  return unlessEmpty([...values.keys()].map((name) => ({ name, value: values.get(name) as string })));
}

function nameOf(source: Field<k8s.Container>): string {
  const field = source.at('name');
  const name = mendName(field.take(), CONTAINER_NAME);
  if (name !== field.value)
    field.report('renamed', `named ${name}: Control Plane does not take ${quoted(field.value)}`);
  return name;
}

function stepsProbeOf({ launcher: { lastSignal }, startup }: Draft): string[] | undefined {
  const wrapping = lastSignal === undefined ? undefined : startup.wrapping;
  return wrapping && [wrapping.shell, '-c', '[ -e "$1" ]', 'sh', `${SIGNAL_FOLDER}/${lastSignal}`];
}

function imageOf(image: Field<string | undefined>): string {
  const text = image.take()?.trim() ?? '';
  // `${IMAGE}`, `<your-image>` or `REGISTRY/app`.
  if (/[$<{]|^[^:@]*[A-Z]/.test(text))
    image.report('image-placeholder', `${quoted(text)} is a placeholder, not an image`);
  return text;
}

function lowerExec(
  exec: Field<k8s.ExecAction>,
  { scripts, attachments, copies }: Draft,
  scope: WorkloadScope,
): Command | undefined {
  const command = withRootFilesAside(scripts.runnable(lowerWords(exec, scope)), attachments, copies);
  if (command.length > 0 && !command.includes('')) return { exec: { command } };
  exec.drop('probe-differs', 'Control Plane takes no command with an empty word, so this is left out', {
    hint: 'Write it as a shell line: sh -c "..."',
  });
  return undefined;
}
