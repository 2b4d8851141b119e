import type { Manifest } from '../../../../kubernetes/manifest.js';
import type { ObjectIndex } from '../../../../kubernetes/object-index.js';
import type { Workload } from '../../model.js';

interface Autoscaler {
  spec?: { scaleTargetRef?: { apiVersion?: string; kind?: string; name?: string } };
}

/** Gives each workload its autoscaler, and reports those that point at nothing or at a workload that has one. */
export function linkAutoscalers(index: ObjectIndex, workloads: readonly Workload[]): void {
  const byManifest = new Map<Manifest | undefined, Workload>(
    workloads.map((workload) => [workload.manifest, workload]),
  );
  const links = [...index.ofKind('ScaledObject'), ...index.ofKind('HorizontalPodAutoscaler')].map((autoscaler) => {
    const reference = autoscaler.root<Autoscaler>().at('spec').at('scaleTargetRef');
    const { kind = 'Deployment', name = '' } = reference.take() ?? {};
    reference.at('apiVersion').drop('no-effect', 'the target is found by its kind and name');
    return { autoscaler, reference, workload: byManifest.get(index.get(kind, autoscaler.namespace, name)) };
  });
  // Of two on one workload, the one that bears its name is more likely meant.
  const isNamesake = ({ autoscaler, workload }: (typeof links)[number]): number =>
    Number(autoscaler.name === workload?.manifest.name);
  for (const { autoscaler, reference, workload } of links.sort((a, b) => isNamesake(b) - isNamesake(a))) {
    workload?.related.add(autoscaler);
    if (workload && !workload.isJob && !workload.autoscaler) {
      workload.autoscaler = autoscaler;
      continue;
    }
    autoscaler.root().take();
    if (workload?.autoscaler)
      reference.report(
        'second-autoscaler',
        `${workload.manifest.name} has the autoscaler ${workload.autoscaler.name} already, so this one is left out`,
      );
    else
      reference.report('dangling-reference', 'this autoscaler points at no workload of the input that can be scaled');
  }
}
