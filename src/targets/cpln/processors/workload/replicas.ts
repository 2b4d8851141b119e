import type { Field } from '../../../../kubernetes/field.js';
import type { Workload } from '../../model.js';

export function replicasOf({ manifest }: Workload): Field<number | undefined> {
  return manifest.root<{ spec?: { replicas?: number } }>().at('spec').at('replicas');
}

/** How many replicas a workload may come to have. It needs the autoscalers to be linked. */
export function mostReplicasOf(workload: Workload): number {
  const spec = workload.autoscaler?.root<{ spec?: { maxReplicas?: number; maxReplicaCount?: number } }>().value.spec;
  return spec ? (spec.maxReplicas ?? spec.maxReplicaCount ?? KEDA_MOST_REPLICAS) : (replicasOf(workload).value ?? 1);
}

export const KEDA_MOST_REPLICAS = 100;
