import type { Field } from '../../../kubernetes/field.js';
import type {
  FlowcontrolSubject,
  FlowSchema,
  LimitResponse,
  NonResourcePolicyRule,
  PolicyRulesWithSubjects,
  PriorityLevelConfiguration,
  ResourcePolicyRule,
} from '../../../kubernetes/types.generated.js';
import {
  atLeast,
  atMostOne,
  between,
  each,
  everyItem,
  forbidden,
  invalid,
  missing,
  required,
  requiredWhen,
  within,
  withinRequired,
} from '../checks.js';
import { dnsLabel, dnsSubdomain, loneWildcard } from '../formats.js';

const SUBJECTS = { ServiceAccount: 'serviceAccount', User: 'user', Group: 'group' } as const;
const VERBS = ['*', 'get', 'list', 'create', 'update', 'delete', 'deletecollection', 'patch', 'watch', 'proxy'];
const MAX_HAND_BITS = 60;

export function checkFlowSchema(schema: Field<FlowSchema>): void {
  withinRequired(schema, 'spec', (spec) => {
    // Zero stands for the default, and the first place is kept for the built-in schema.
    if (spec.value.matchingPrecedence)
      between(spec, 'matchingPrecedence', schema.manifest.name === 'exempt' ? 1 : 2, 10_000);
    within(spec, 'distinguisherMethod', (method) => required(method, 'type', ['ByUser', 'ByNamespace']));
    required(spec.at('priorityLevelConfiguration'), 'name', dnsSubdomain);
    each(spec, 'rules', checkRule);
  });
}

function checkRule(rule: Field<PolicyRulesWithSubjects>): void {
  required(rule, 'subjects');
  each(rule, 'subjects', checkSubject);
  if (!rule.value.nonResourceRules?.length) requiredWhen(rule, 'resourceRules', 'unless there are nonResourceRules');
  each(rule, 'resourceRules', checkResourceRule);
  each(rule, 'nonResourceRules', checkNonResourceRule);
}

function checkSubject(subject: Field<FlowcontrolSubject>): void {
  required(subject, 'kind', Object.keys(SUBJECTS));
  if (!Object.hasOwn(SUBJECTS, subject.value.kind)) return;
  atMostOne(subject, Object.values(SUBJECTS));
  const key = SUBJECTS[subject.value.kind as keyof typeof SUBJECTS];
  if (key !== 'serviceAccount') return void required(subject.at(key), 'name');
  withinRequired(subject, key, (account) => {
    required(account, 'name', (name) => (name === '*' ? undefined : dnsSubdomain(name)));
    required(account, 'namespace', dnsLabel);
  });
}

function checkVerbs(rule: Field<{ verbs: string[] }>): void {
  required(rule, 'verbs', loneWildcard);
  everyItem(rule, 'verbs', VERBS);
}

function checkResourceRule(rule: Field<ResourcePolicyRule>): void {
  checkVerbs(rule);
  required(rule, 'apiGroups', loneWildcard);
  required(rule, 'resources', loneWildcard);
  if (rule.value.namespaces?.length || !rule.value.clusterScope) required(rule, 'namespaces', loneWildcard);
  everyItem(rule, 'namespaces', (name) => (name === '*' ? undefined : dnsLabel(name)));
}

function checkNonResourceRule(rule: Field<NonResourcePolicyRule>): void {
  checkVerbs(rule);
  required(rule, 'nonResourceURLs', loneWildcard);
  everyItem(rule, 'nonResourceURLs', (path) =>
    /^(?:\*|(?:\/[^ /*]+)*(?:\/[^ /*]+|\/\*?))$/.test(path)
      ? undefined
      : 'must be a path with no space or "//", and with "*" only as its last part',
  );
}

export function checkPriorityLevel(level: Field<PriorityLevelConfiguration>): void {
  const spec = level.at('spec');
  required(spec, 'type', [level.manifest.name === 'exempt' ? 'Exempt' : 'Limited']);
  if (spec.value?.type !== 'Limited') return forbidden(spec, 'limited', 'unless the type is Limited');
  forbidden(spec, 'exempt', 'when the type is Limited');
  withinRequired(spec, 'limited', (limited) => {
    atLeast(limited, 'nominalConcurrencyShares', 0);
    between(limited, 'lendablePercent', 0, 100);
    atLeast(limited, 'borrowingLimitPercent', 0);
    withinRequired(limited, 'limitResponse', checkLimitResponse);
  });
}

function checkLimitResponse(response: Field<LimitResponse>): void {
  required(response, 'type', ['Queue', 'Reject']);
  const queuing = response.at('queuing');
  if (response.value.type !== 'Queue') return forbidden(response, 'queuing', 'unless the type is Queue');
  if (!queuing.value) return missing(queuing, 'when the type is Queue');
  atLeast(queuing, 'queueLengthLimit', 0);
  between(queuing, 'queues', 0, 10_000_000);
  atLeast(queuing, 'handSize', 0);
  const queues = queuing.value.queues || 64;
  const handSize = queuing.value.handSize || 8;
  if (queues > 0 && handSize > queues)
    invalid(queuing, 'handSize', 'must not be more than queues (by default they are 8 and 64)');
  else if (Math.log2(queues) * handSize > MAX_HAND_BITS)
    invalid(queuing, 'handSize', `times the log2 of queues must be at most ${MAX_HAND_BITS}`);
}
