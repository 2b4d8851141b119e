import type { Field } from '../../../../kubernetes/field.js';
import type * as k8s from '../../../../kubernetes/types.generated.js';
import { hold } from '../../annotations.js';
import type { Application, Workload } from '../../model.js';
import { MAX_CONTAINERS } from '../../platform.js';
import { annotatedCommand, draftContainer, wrapRemedyOf, type Draft } from '../pod/draft.js';
import type { PodVolumes } from '../pod/volumes.js';
import { applyReplacement, replaceCopies } from './copies.js';
import { fitsInside, runInside } from './inline-steps.js';
import { shellOf } from './shells.js';
import { chainSteps } from './step-containers.js';
import { purposeOf, type Purpose } from './step-purpose.js';

type Step = Field<k8s.Container>;

const LEFT_OUT: Partial<Record<Purpose, { message: string; hint: string }>> = {
  waits: {
    message: 'this init container only waits for something, and is left out',
    hint: 'The workload may now start first. Check that it retries, or exits so that it is restarted.',
  },
  ownership: {
    message: 'this init container only sets owners or modes, and is left out',
    hint: 'Set securityContext.fsGroup on the pod, which gives the volumes to that group.',
  },
  kernel: {
    message: "this init container changes the node's kernel settings, and is left out",
    hint: "Check that the application runs with the platform's own settings.",
  },
};

/**
 * Control Plane has no init containers. Each is dropped where it is not needed, else run before the main command or
 * in a container of its own; failing that, the workload is held. It gives the containers to add.
 */
export function carrySteps(
  running: readonly Draft[],
  volumes: PodVolumes,
  workload: Workload,
  app: Application,
): Draft[] {
  const all = workload.pod
    .at('initContainers')
    .items()
    .filter(({ value }) => value.restartPolicy !== 'Always');
  if (all.length === 0) return [];
  const mains = running.filter(({ source }) => source.parent?.key === 'containers');
  const writableBy = ({ value }: Step): k8s.VolumeMount[] =>
    (value.volumeMounts ?? []).filter(
      ({ name, mountPath }) => /scratch|disk/.test(volumes.kindOf(name)) && mountPath !== '/tmp',
    );
  const purposes = new Map(all.map((step) => [step, purposeOf(step.value, writableBy(step).length > 0)]));

  const obstacleTo = (step: Step): string | undefined => {
    const hasCommand = Boolean(step.value.command?.length) || annotatedCommand(step, workload).length > 0;
    const shell = shellOf(step.value.image, workload, step.value.command?.[0]);
    return hasCommand && shell
      ? mains.find(({ canWrap }) => !canWrap)?.wrapRemedy
      : wrapRemedyOf(step.value, hasCommand, shell);
  };
  const isBesideMain = (step: Step): boolean => mains.length === 1 && step.value.image === mains[0]?.source.value.image;

  const needed = all.filter((step) => {
    const purpose = purposes.get(step) ?? 'works';
    const leftOut = LEFT_OUT[purpose];
    if (purpose === 'nothing') step.drop('no-effect', 'this init container changes nothing, and is left out');
    else if (purpose === 'waits' && isBesideMain(step) && !obstacleTo(step)) return true;
    else if (leftOut) step.drop('step-left-out', leftOut.message, { hint: leftOut.hint });
    else {
      const isContested = all.some(
        (other) =>
          other !== step &&
          purposes.get(other) === 'works' &&
          writableBy(other).some(({ name }) => writableBy(step).some((own) => own.name === name)),
      );
      return purpose === 'works' || isContested || !dropCopies(step, running, volumes, obstacleTo(step) === undefined);
    }
    return false;
  });

  const room = MAX_CONTAINERS - running.length;
  const possible = needed.filter((step, index) => {
    const obstacle =
      obstacleTo(step) ?? (index >= room && !needed.every(isBesideMain) ? 'Join some of the containers.' : undefined);
    if (obstacle)
      hold(
        workload,
        step,
        'step-dropped',
        'Control Plane has no init containers, and this one cannot be run before the main command',
        obstacle,
      );
    return !obstacle;
  });
  const steps = possible.map((step) => draftContainer(step, true, volumes, workload, app));
  const [main] = mains;
  if (main && mains.length === 1 && steps.every((step) => fitsInside(step, main))) {
    for (const step of steps) {
      runInside(step, main);
      step.source.drop('step-carried', 'this runs in the main container, before its command and with its resources');
    }
    return [];
  }
  if (steps.length > 0) chainSteps(steps, mains, workload);
  for (const { source } of steps)
    source.report('step-carried', 'this becomes a container of its own, for which the others wait');
  return steps;
}

/** Drops a step that only copies, where mounts can do the same. Files become read-only so, and so it runs if it can. */
function dropCopies(step: Step, running: readonly Draft[], volumes: PodVolumes, canRun: boolean): boolean {
  const replacement = replaceCopies(step, running, volumes);
  if (!replacement || (replacement.files.length > 0 && canRun)) return false;
  applyReplacement(replacement, running);
  if (replacement.files.length === 0)
    step.drop('no-effect', 'this init container only makes folders writable, which they are here already');
  else
    step.drop(
      'step-left-out',
      'the files that this init container copies are mounted in their place, and so are read-only',
      {
        hint: 'If the application changes them, give its container a command and a shell, so that the step can run.',
      },
    );
  return true;
}
