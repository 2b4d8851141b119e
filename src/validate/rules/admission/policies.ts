import type { Field } from '../../../kubernetes/field.js';
import type {
  MatchResources,
  NamedRuleWithOperations,
  ParamKind,
  ParamRef,
  ValidatingAdmissionPolicy,
  ValidatingAdmissionPolicyBinding,
  Validation,
} from '../../../kubernetes/types.generated.js';
import {
  distinct,
  each,
  everyItem,
  forbidden,
  ifSet,
  maxItems,
  optional,
  required,
  requiredWhen,
  within,
  withinRequired,
} from '../checks.js';
import {
  celIdentifier,
  dnsSubdomain,
  letterFirstLabel,
  notBlank,
  pathSegment,
  qualifiedName,
  splitApiVersion,
} from '../formats.js';
import { storedName } from '../metadata.js';
import { checkLabelSelector } from '../selectors.js';
import { checkMatchConditions, checkOperationRule, checkSelectors } from './matching.js';

export function checkAdmissionPolicy(policy: Field<ValidatingAdmissionPolicy>): void {
  withinRequired(policy, 'spec', (spec) => {
    within(spec, 'paramKind', checkParamKind);
    withinRequired(spec, 'matchConstraints', (constraints) => {
      required(constraints, 'resourceRules');
      checkMatchResources(constraints);
    });
    checkMatchConditions(spec);
    each(spec, 'variables', (variable) => {
      required(variable, 'name', celIdentifier);
      required(variable, 'expression', notBlank);
    });
    if (!spec.value.auditAnnotations?.length) requiredWhen(spec, 'validations', 'unless there are auditAnnotations');
    each(spec, 'validations', checkValidation);
    maxItems(spec, 'auditAnnotations', 20);
    distinct(spec, 'auditAnnotations', 'key');
    each(spec, 'auditAnnotations', (annotation) => {
      required(annotation, 'key', (key) => qualifiedName(`${storedName(policy.value.metadata)}/${key}`));
      required(annotation, 'valueExpression', notBlank);
    });
  });
}

function checkParamKind(paramKind: Field<ParamKind>): void {
  required(paramKind, 'apiVersion', (text) => {
    const { group = '', version = '' } = splitApiVersion(text) ?? {};
    return (group && dnsSubdomain(group)) || letterFirstLabel(version) ? 'must be VERSION or GROUP/VERSION' : undefined;
  });
  required(paramKind, 'kind', (kind) => letterFirstLabel(kind.toLowerCase()) && 'must be the name of a kind');
}

function checkValidation(validation: Field<Validation>): void {
  required(validation, 'expression', notBlank);
  optional(validation, 'messageExpression', notBlank);
  optional(
    validation,
    'message',
    (text) => notBlank(text) ?? (/[\r\n]/.test(text.trim()) ? 'must be one line' : undefined),
  );
  ifSet(validation, 'reason', ['Forbidden', 'Invalid', 'RequestEntityTooLarge']);
}

function checkMatchResources(match: Field<MatchResources>): void {
  checkSelectors(match);
  each(match, 'resourceRules', checkNamedRule);
  each(match, 'excludeResourceRules', checkNamedRule);
}

function checkNamedRule(rule: Field<NamedRuleWithOperations>): void {
  checkOperationRule(rule);
  everyItem(rule, 'resourceNames', pathSegment);
  distinct(rule, 'resourceNames');
}

export function checkPolicyBinding(binding: Field<ValidatingAdmissionPolicyBinding>): void {
  withinRequired(binding, 'spec', (spec) => {
    required(spec, 'policyName', dnsSubdomain);
    required(spec, 'validationActions', (actions) =>
      actions.includes('Deny') && actions.includes('Warn') ? 'must not hold both Deny and Warn' : undefined,
    );
    distinct(spec, 'validationActions');
    within(spec, 'paramRef', checkParamRef);
    within(spec, 'matchResources', checkMatchResources);
  });
}

function checkParamRef(reference: Field<ParamRef>): void {
  if (reference.value.name) forbidden(reference, 'selector', 'together with "name"');
  else requiredWhen(reference, 'selector', 'unless name is set');
  optional(reference, 'name', pathSegment);
  within(reference, 'selector', checkLabelSelector);
  required(reference, 'parameterNotFoundAction', ['Allow', 'Deny']);
}
