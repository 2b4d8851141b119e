/** What every controller asks of its selector and its pod template. */
import type { Field } from '../../../kubernetes/field.js';
import { matchesSelector } from '../../../kubernetes/selectors.js';
import type { LabelSelector, PodTemplateSpec } from '../../../kubernetes/types.generated.js';
import { own } from '../../../support/json.js';
import { quoted } from '../../../support/words.js';
import { forbidden, hasEntries, invalid, optional, within } from '../checks.js';
import { checkLabelSelector } from '../selectors.js';

export function checkSelection(spec: Field<{ selector: LabelSelector; template?: PodTemplateSpec }>): void {
  const { selector, template } = spec.value;
  if (!hasEntries(selector.matchLabels) && !selector.matchExpressions?.length) {
    return invalid(spec, 'selector', 'must have matchLabels or matchExpressions');
  }
  const { findings } = spec.manifest;
  const findingsBefore = findings.length;
  within(spec, 'selector', checkLabelSelector);
  if (template && findings.length === findingsBefore) checkSelects(selector, spec.at('template'));
}

/** @param added Labels that the server gives the pods. */
export function checkSelects(
  selector: LabelSelector,
  template: Field<PodTemplateSpec | undefined>,
  added?: Record<string, string>,
): void {
  const written = template.value?.metadata?.labels ?? {};
  const labels = added ? { ...written, ...added } : written;
  if (matchesSelector(selector, labels)) return;
  const [key, value] =
    Object.entries(selector.matchLabels ?? {}).find(([key, value]) => own(labels, key) !== value) ?? [];
  const message =
    key === undefined
      ? 'the labels of the pod template do not meet the matchExpressions of the selector'
      : `the pod template lacks the label ${quoted(`${key}: ${value}`)} that the selector asks for`;
  template.at('metadata').at('labels').report('selector-mismatch', message);
}

/** The pods of everything but a Job run until they are replaced. */
export function checkRunsForever(template: Field<PodTemplateSpec>): void {
  const spec = template.at('spec');
  optional(spec, 'restartPolicy', ['Always']);
  forbidden(spec, 'activeDeadlineSeconds', 'except on a Pod or the pods of a Job');
}
