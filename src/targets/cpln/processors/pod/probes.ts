import type { Field } from '../../../../kubernetes/field.js';
import type * as k8s from '../../../../kubernetes/types.generated.js';
import type { Workload } from '../../model.js';
import type { Command, Container, Probe } from '../../resources.js';
import { isUsable, portNumberOf } from './ports.js';

const MAX_SECONDS = 600;
const MAX_THRESHOLD = 20;
const MAX_HEADER = 128;
const LEFT_OUT = ', so this probe is left out';

/** Converts the command of a probe or hook; nothing when it cannot be carried, which has then been reported. */
export type ExecConverter = (exec: Field<k8s.ExecAction>) => Command | undefined;

interface Scope {
  readonly workload: Workload;
  readonly container: Field<k8s.Container>;
  readonly convertExec: ExecConverter;
}

export function convertProbes(scope: Scope): Pick<Container, 'readinessProbe' | 'livenessProbe'> {
  const { container, workload } = scope;
  const [readiness, liveness, startup] = [
    container.at('readinessProbe'),
    container.at('livenessProbe'),
    container.at('startupProbe'),
  ];
  if (workload.isJob) {
    for (const probe of [readiness, liveness, startup]) probe.drop('no-effect', 'a cron workload has no probes');
    return {};
  }
  const { initialDelaySeconds = 0, periodSeconds, failureThreshold } = startup.value ?? {};
  const timeToStart = startup.isSet() ? initialDelaySeconds + (periodSeconds || 10) * (failureThreshold || 3) : 0;
  const effect = liveness.isSet()
    ? `the liveness probe waits ${timeToStart} s longer instead`
    : 'without a liveness probe none is needed';
  startup.drop('adjusted', `there are no startup probes: ${effect}`);
  return {
    readinessProbe: readiness.isSet() ? convertProbe(readiness, 0, scope) : undefined,
    livenessProbe: liveness.isSet() ? convertProbe(liveness, timeToStart, scope) : undefined,
  };
}

function convertProbe(probe: Field<k8s.Probe>, extraDelay: number, scope: Scope): Probe | undefined {
  const handler = convertHandler(probe, scope);
  if (!handler) {
    probe.take();
    return undefined;
  }
  const within = (field: Field<number | undefined>, amount: number, most: number): number => {
    field.take();
    if (amount > most)
      field.report(
        'behaviour-differs',
        `${field.key} would be ${amount}${extraDelay > 0 && field.key === 'initialDelaySeconds' ? " with the startup probe's time" : ''}, and is cut to ${most}, the most that the platform allows`,
        {
          hint: 'Check that this is enough for the container.',
        },
      );
    return Math.min(amount, most);
  };
  const number = (key: 'timeoutSeconds' | 'successThreshold', most: number): number =>
    within(probe.at(key), probe.value[key] || 1, most);

  // A threshold past the limit is traded for a longer period, which keeps the probe's patience.
  const failures = probe.at('failureThreshold').take() || 3;
  const stretch = Math.max(1, failures / MAX_THRESHOLD);
  if (stretch > 1)
    probe.at('failureThreshold').report('adjusted', `cut to ${MAX_THRESHOLD}, with a period that is longer to match`);
  return {
    ...handler,
    initialDelaySeconds: within(
      probe.at('initialDelaySeconds'),
      (probe.value.initialDelaySeconds ?? 0) + extraDelay,
      MAX_SECONDS,
    ),
    periodSeconds: within(
      probe.at('periodSeconds'),
      Math.ceil((probe.value.periodSeconds || 10) * stretch),
      MAX_SECONDS,
    ),
    timeoutSeconds: number('timeoutSeconds', MAX_SECONDS),
    successThreshold: number('successThreshold', MAX_THRESHOLD),
    failureThreshold: Math.min(failures, MAX_THRESHOLD),
  };
}

function convertHandler(
  probe: Field<k8s.Probe>,
  { workload, container, convertExec }: Scope,
): Partial<Probe> | undefined {
  const [exec, http] = [probe.at('exec'), probe.at('httpGet')];
  if (exec.isSet()) return convertExec(exec);
  const kind = http.isSet() ? 'httpGet' : probe.value.grpc ? 'grpc' : 'tcpSocket';
  const field = (probe.at(kind) as Field<{ port: k8s.IntOrString } | undefined>).at('port');
  const port = portNumberOf(field.take() ?? '', workload, container.value);
  if (port === undefined) field.report('dangling-reference', `the pod has no such port${LEFT_OUT}`);
  if (port === undefined || !isUsable(field, port, LEFT_OUT)) return undefined;
  if (!http.isSet()) return { [kind]: { port } };

  const httpHeaders = http
    .at('httpHeaders')
    .items()
    .filter(({ value: { name, value } }) => name && value && Math.max(name.length, value.length) <= MAX_HEADER)
    .map((header) => ({ name: header.take().name, value: header.value.value ?? '' }));
  const path = http.at('path').take() || '/';
  return {
    httpGet: {
      path,
      port,
      scheme: http.at('scheme').take(),
      httpHeaders: httpHeaders.length > 0 ? httpHeaders : undefined,
    },
  };
}
