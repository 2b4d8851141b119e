import { isError, type Finding } from '../../diagnostics/finding.js';
import { groupBy } from '../../support/collections.js';
import type { TargetInput } from '../target.js';
import { surveyApplication } from './application.js';
import { sweep } from './leftovers/sweep.js';
import type { Application, Workload } from './model.js';
import { sortObjects } from './objects.js';
import { checkOutput } from './output/check.js';
import { inApplyOrder } from './output/order.js';
import { withoutFailures } from './output/prune.js';
import { convertGvcs } from './processors/gvcs.js';
import { addFirewalls } from './processors/network/firewalls.js';
import { convertWaysIn } from './processors/network/ways-in.js';
import { writePolicies } from './processors/workload/identity.js';
import { convertWorkload } from './processors/workload/workload.js';
import type { Resource, WorkloadResource } from './resources.js';
import type { Settings } from './settings.js';

export { isUsedKind } from './objects.js';
export { renderFiles, renderStream } from './output/render.js';
export { assess } from './assess.js';
export { Settings } from './settings.js';

export interface CplnResult {
  /** In the order in which they must be applied, without those that have an error. */
  readonly resources: Resource[];
  readonly gvcs: readonly string[];
  readonly workloads: ReadonlyMap<Workload, WorkloadResource>;
  readonly app: Application;
}

export async function toCpln(input: TargetInput, settings: Settings): Promise<CplnResult> {
  const { manifests, refused } = input;
  const { used, others } = await sortObjects(input);
  const app = surveyApplication(used, others, settings);
  // First, since a way in decides the order and protocol of a workload's ports.
  convertWaysIn(app, others);
  const workloads = new Map<Workload, WorkloadResource>();
  for (const workload of app.workloads) workloads.set(workload, convertWorkload(workload, app));
  addFirewalls(workloads, refused, app);
  writePolicies(app);
  app.config.writeRest();
  app.disks.writeRest();
  const gvcs = convertGvcs(app);

  for (const manifest of used) sweep(manifest);
  checkOutput(app.output);
  for (const manifest of manifests) dropRepeats(manifest.findings);
  if (refused.length > 0) for (const manifest of used) soften(manifest.findings);
  const hasFailed = manifests.some(({ findings }) => findings.some(isError));
  const resources = inApplyOrder(hasFailed ? withoutFailures(app.output) : app.output.resources);
  if (hasFailed) {
    const written = new Set(resources);
    for (const [workload, resource] of workloads) if (!written.has(resource)) workloads.delete(workload);
  }
  return { resources, gvcs, workloads, app };
}

/** What several workloads share is read once for each of them. */
function dropRepeats(findings: Finding[]): void {
  if (findings.length < 2) return;
  const byPlace = groupBy(findings, ({ place }) => (place && 'path' in place ? place.path.at(-1) : undefined));
  if (byPlace.size === findings.length) return;
  const seen = new Set<string>();
  let kept = 0;
  for (const each of findings) {
    const key = `${each.place && 'path' in each.place ? each.place.path.join() : ''} ${each.message}`;
    if (seen.size < seen.add(key).size) findings[kept++] = each;
  }
  findings.length = kept;
}

/** What seems to be missing may only have an error of its own, which should not be lost among such warnings. */
function soften(findings: readonly Finding[]): void {
  for (const each of findings)
    if (/^(?:missing-reference|dangling-reference|service-not-named|unknown-host)$/.test(each.code))
      each.severity = 'note';
}
