import { objectOf, type Finding, type ObjectHeader } from '../../diagnostics/finding.js';
import { groupBy } from '../../support/collections.js';
import type { Workload } from './model.js';
import type { WorkloadStatus } from './plan.js';

export interface Assessment {
  readonly workload: Workload;
  readonly status: WorkloadStatus;
  /** Its own, and those of the objects that it relies on. */
  readonly warnings: readonly Finding[];
}

export function assess(workloads: Iterable<Workload>, findings: readonly Finding[]): Assessment[] {
  const byObject: Map<ObjectHeader | undefined, Finding[]> = groupBy(
    findings.filter(({ severity }) => severity === 'warning'),
    objectOf,
  );
  return Array.from(workloads, (workload) => {
    const warnings = [workload.manifest, ...workload.related].flatMap(({ header }) => byObject.get(header) ?? []);
    return { workload, warnings, status: workload.isHeld ? 'held' : warnings.length > 0 ? 'review' : 'ready' };
  });
}
