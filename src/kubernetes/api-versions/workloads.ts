import { isObject } from '../../support/json.js';
import type { Draft } from './changes.js';

/** How `extensions/v1beta1` said "no limit". */
const UNLIMITED = 2 ** 31 - 1;

/** Until `apps/v1beta2`, a workload with no selector or no labels took its pod's labels. */
export function inheritPodLabels(workload: Draft): void {
  const written = workload.get('spec', 'template', 'metadata', 'labels');
  if (!isObject(written)) return;
  // A label of the wrong type is reported where it is written, and not again in each copy.
  const labels = Object.fromEntries(
    Object.entries(written).map(([key, value]) => [key, typeof value === 'string' ? value : '']),
  );
  workload.setDefault(['metadata', 'labels'], labels);
  if (!workload.has('spec', 'selector')) workload.setDefault(['spec', 'selector', 'matchLabels'], labels);
}

export function upgradeExtensionsDeployment(deployment: Draft): void {
  inheritPodLabels(deployment);
  deployment.at('spec')?.remove('rollbackTo');
  if (deployment.get('spec', 'strategy', 'type') !== 'Recreate') {
    deployment.setDefault(['spec', 'strategy', 'rollingUpdate', 'maxSurge'], 1);
    deployment.setDefault(['spec', 'strategy', 'rollingUpdate', 'maxUnavailable'], 1);
  }
  deployment.setDefault(['spec', 'progressDeadlineSeconds'], UNLIMITED);
  deployment.setDefault(['spec', 'revisionHistoryLimit'], UNLIMITED);
}

export function upgradeAppsDeployment(deployment: Draft): void {
  inheritPodLabels(deployment);
  deployment.at('spec')?.remove('rollbackTo');
  deployment.setDefault(['spec', 'revisionHistoryLimit'], 2);
}

/** StatefulSets and DaemonSets once replaced a pod only when it was deleted. */
export function upgradeOnDeleteWorkload(workload: Draft): void {
  inheritPodLabels(workload);
  workload.at('spec')?.remove('templateGeneration');
  workload.setDefault(['spec', 'updateStrategy', 'type'], 'OnDelete');
}
