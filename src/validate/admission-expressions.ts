import type { Field } from '../kubernetes/field.js';
import type { Manifest } from '../kubernetes/manifest.js';
import type { ValidatingAdmissionPolicy, ValidatingWebhookConfiguration } from '../kubernetes/types.generated.js';

/** An expression, and the types that it may give. */
type Demand = readonly [Field<string | undefined>, string[] | undefined];

function expressionsOf(list: Field<readonly { expression: string }[] | undefined>, results?: string[]): Demand[] {
  return list.items().map((item) => [item.at('expression'), results]);
}

function ofPolicy(spec: Field<ValidatingAdmissionPolicy['spec']>): Demand[] {
  const validations = spec.at('validations');
  const annotations = spec.at('auditAnnotations').items();
  return [
    ...expressionsOf(spec.at('matchConditions'), ['bool']),
    ...expressionsOf(spec.at('variables')),
    ...expressionsOf(validations, ['bool']),
    ...validations.items().map((item): Demand => [item.at('messageExpression'), ['string']]),
    ...annotations.map((item): Demand => [item.at('valueExpression'), ['string', 'null_type']]),
  ];
}

/** Compiles the CEL of a webhook configuration or a validating admission policy, and loads CEL only if it has any. */
export async function checkAdmissionExpressions(manifest: Manifest): Promise<void> {
  const spec = manifest.root<ValidatingAdmissionPolicy>().at('spec');
  const webhooks = manifest.root<ValidatingWebhookConfiguration>().at('webhooks').items();
  const isPolicy = manifest.kind === 'ValidatingAdmissionPolicy';
  const demands = isPolicy
    ? ofPolicy(spec)
    : webhooks.flatMap((webhook) => expressionsOf(webhook.at('matchConditions'), ['bool']));
  if (demands.length === 0) return;
  const { faultOf } = await import('./crd/cel/index.js');
  const untyped = ['object', 'oldObject', ...(spec.value?.paramKind ? ['params'] : [])];
  for (const [field, results] of demands) {
    const typed = ['request', 'namespaceObject', ...(field.path.includes('matchConditions') ? [] : ['variables'])];
    const fault = field.value?.trim() && faultOf(field.value, { untyped, typed }, results);
    if (fault) field.report('invalid-cel-rule', `"${field.key}" does not compile: ${fault}`);
  }
}
