import type { Field } from '../../../kubernetes/field.js';
import type {
  JobSpec,
  PodFailurePolicyOnExitCodesRequirement,
  PodFailurePolicyRule,
  PodSpec,
  SuccessPolicy,
  SuccessPolicyRule,
} from '../../../kubernetes/types.generated.js';
import {
  between,
  each,
  forbidden,
  ifSet,
  invalid,
  maxItems,
  refuse,
  required,
  requiredWhen,
  within,
} from '../checks.js';
import { qualifiedName } from '../formats.js';

const MAX_RULES = 20;

export function checkFailurePolicy(spec: Field<JobSpec>, needsStatus: boolean): void {
  const policy = spec.at('podFailurePolicy');
  maxItems(policy, 'rules', MAX_RULES);
  each(policy, 'rules', (rule) => checkFailureRule(rule, spec.value, needsStatus));
  if (spec.value.podReplacementPolicy === 'TerminatingOrFailed')
    invalid(spec, 'podReplacementPolicy', 'must be "Failed" with a podFailurePolicy');
  const pod = spec.at('template').at('spec');
  if (pod.value?.restartPolicy === 'OnFailure')
    invalid(pod, 'restartPolicy', 'must be "Never" with a podFailurePolicy');
}

function checkFailureRule(rule: Field<PodFailurePolicyRule>, job: JobSpec, needsStatus: boolean): void {
  if (rule.value.action === 'FailIndex' && job.backoffLimitPerIndex === undefined)
    invalid(rule, 'action', 'needs backoffLimitPerIndex');
  if (rule.value.onExitCodes) forbidden(rule, 'onPodConditions', 'together with "onExitCodes"');
  else requiredWhen(rule, 'onPodConditions', 'unless onExitCodes is set');
  within(rule, 'onExitCodes', checkExitCodes, job.template.spec);
  maxItems(rule, 'onPodConditions', MAX_RULES);
  each(rule, 'onPodConditions', (pattern) => {
    required(pattern, 'type', qualifiedName);
    if (needsStatus || pattern.value.status) required(pattern, 'status', ['True', 'False', 'Unknown']);
  });
}

function checkExitCodes(codes: Field<PodFailurePolicyOnExitCodesRequirement>, pod: PodSpec | undefined): void {
  const { containerName, operator, values } = codes.value;
  const containers = [pod?.containers ?? [], pod?.initContainers ?? []].flat();
  if (containerName !== undefined && !containers.some(({ name }) => name === containerName)) {
    refuse(codes.at('containerName'), 'is not a container of the pod', 'undeclared-name');
  }
  required(codes, 'values');
  maxItems(codes, 'values', 255);
  if (operator === 'In' && values.includes(0)) invalid(codes, 'values', 'must not hold 0 when the operator is In');
  if (values.some((code, index) => code <= (values[index - 1] ?? -Infinity)))
    invalid(codes, 'values', 'must be in rising order, each once');
}

export function checkSuccessPolicy(policy: Field<SuccessPolicy>, completions: number): void {
  required(policy, 'rules');
  maxItems(policy, 'rules', MAX_RULES);
  each(policy, 'rules', checkSuccessRule, completions);
}

function checkSuccessRule(rule: Field<SuccessPolicyRule>, completions: number): void {
  const { succeededIndexes } = rule.value;
  if (succeededIndexes === undefined) requiredWhen(rule, 'succeededCount', 'unless succeededIndexes is set');
  const listed = succeededIndexes === undefined ? completions : countIndexes(succeededIndexes, completions);
  ifSet(rule, 'succeededIndexes', () =>
    listed === undefined ? 'must be rising indexes and ranges below completions, such as "0,2-4"' : undefined,
  );
  between(rule, 'succeededCount', 0, listed ?? completions);
}

/** How many indexes a text such as `0,2-4` lists, or nothing when it is malformed. */
function countIndexes(text: string, completions: number): number | undefined {
  let total = 0;
  let previous = -1;
  for (const range of text === '' ? [] : text.split(',')) {
    const [, from, to] = /^\+?(\d+)(?:-\+?(\d+))?$/.exec(range) ?? [];
    const first = Number(from);
    const last = Number(to ?? from);
    if (!(first > previous && last < completions && (to === undefined || last > first))) return undefined;
    total += last - first + 1;
    previous = last;
  }
  return total;
}
