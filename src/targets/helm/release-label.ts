import type { Manifest } from '../../kubernetes/manifest.js';
import { podTemplateOf } from '../../kubernetes/pod-template.js';
import { isEmptySelector, LabelIndex, type Labels } from '../../kubernetes/selectors.js';
import type { LabelSelector, PodDisruptionBudget, Service } from '../../kubernetes/types.generated.js';
import { groupBy } from '../../support/collections.js';
import type { ChartObject } from './chart.js';
import { inline, isMapping, mappingAt, type Mapping } from './template.js';

/** A key of its own, since inputs often use `app.kubernetes.io/instance` in their selectors already. */
const RELEASE_LABEL = 'kubeferry/release';

/** Labels pods with their release, and narrows to it the selectors that would otherwise take another release's pods. */
export function separateReleases(objects: readonly ChartObject[]): void {
  const pods: { namespace: string; labels: Labels }[] = [];
  for (const { manifest, tree } of objects) {
    const template = podTemplateOf(manifest);
    const labels = template?.value?.metadata?.labels;
    if (!template || !labels) continue;
    pods.push({ namespace: manifest.namespace, labels });
    addLabel(mappingAt(tree, [...template.path, 'metadata']), 'labels');
    const spec = template.parent && mappingAt(tree, template.parent.path);
    if (manifest.kind !== 'ReplicationController')
      addLabel(isMapping(spec?.selector) ? spec.selector : undefined, 'matchLabels');
    else if (isMapping(spec?.selector)) addLabel(spec, 'selector');
  }

  const byNamespace = groupBy(pods, ({ namespace }) => namespace);
  const indexes = new Map(Array.from(byNamespace, ([namespace, each]) => [namespace, new LabelIndex(each)]));
  for (const { manifest, isCustom, tree } of objects) {
    const selector = isCustom ? undefined : selectorOf(manifest);
    if (!selector || isEmptySelector(selector) || !indexes.get(manifest.namespace)?.select(selector).length) continue;
    if (manifest.kind === 'Service') addLabel(mappingAt(tree, ['spec']), 'selector');
    else addLabel(mappingAt(tree, ['spec', 'selector']), 'matchLabels');
  }
}

function selectorOf(manifest: Manifest): LabelSelector | undefined {
  if (manifest.kind === 'Service') return { matchLabels: manifest.root<Service>().value.spec?.selector };
  return manifest.kind === 'PodDisruptionBudget'
    ? manifest.root<PodDisruptionBudget>().value.spec?.selector
    : undefined;
}

function addLabel(holder: Mapping | undefined, key: string): void {
  if (!holder) return;
  const labels = holder[key];
  holder[key] = { ...(isMapping(labels) ? labels : {}), [RELEASE_LABEL]: inline('.Release.Name | quote') };
}
