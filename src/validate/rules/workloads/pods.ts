/** What every controller asks of its selector and its pod template. */
import type { Field } from '../../../kubernetes/field.js';
import { matchesSelector } from '../../../kubernetes/selectors.js';
import type { LabelSelector, PodTemplateSpec } from '../../../kubernetes/types.generated.js';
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
  if (template && findings.length === findingsBefore && !matchesSelector(selector, template.metadata?.labels ?? {})) {
    reportMismatch(spec.at('template'));
  }
}

export function reportMismatch(template: Field<PodTemplateSpec | undefined>): void {
  template
    .at('metadata')
    .at('labels')
    .report('selector-mismatch', 'the selector does not match the labels of the pod template');
}

/** The pods of everything but a Job run until they are replaced. */
export function checkRunsForever(template: Field<PodTemplateSpec>): void {
  const spec = template.at('spec');
  optional(spec, 'restartPolicy', ['Always']);
  forbidden(spec, 'activeDeadlineSeconds', 'except on a Pod or the pods of a Job');
}
