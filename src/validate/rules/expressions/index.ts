/** The CEL expressions in built-in kinds. The compiler is loaded only for an object that has one. */
import type { Field } from '../../../kubernetes/field.js';
import type { Manifest } from '../../../kubernetes/manifest.js';
import type {
  DeviceClass,
  DeviceSelector,
  ResourceClaimSpec,
  ResourceClaimTemplate,
  ResourceResourceClaim,
  ValidatingAdmissionPolicy,
  ValidatingWebhookConfiguration,
} from '../../../kubernetes/types.generated.js';
import type { Expression } from './compile.js';

const ADMITTED = ['object', 'oldObject'];

/** Returns nothing to wait for when the object has no expression. */
export function checkExpressions(manifest: Manifest): Promise<void> | undefined {
  const expressions = expressionsOf(manifest);
  if (!expressions?.length) return undefined;
  return import('./compile.js').then(({ checkExpression }) => expressions.forEach(checkExpression));
}

function expressionsOf(manifest: Manifest): Expression[] | undefined {
  switch (manifest.kind) {
    case 'MutatingWebhookConfiguration':
    case 'ValidatingWebhookConfiguration':
      return manifest
        .root<ValidatingWebhookConfiguration>()
        .at('webhooks')
        .items()
        .flatMap((webhook) => webhook.at('matchConditions').items())
        .map((condition) => ({ text: condition.at('expression'), variables: ADMITTED, results: ['bool'] }));
    case 'ValidatingAdmissionPolicy':
      return ofPolicy(manifest.root());
    case 'DeviceClass':
      return ofSelectors(manifest.root<DeviceClass>().at('spec'));
    case 'ResourceClaim':
      return ofClaim(manifest.root<ResourceResourceClaim>().at('spec'));
    case 'ResourceClaimTemplate':
      return ofClaim(manifest.root<ResourceClaimTemplate>().at('spec').at('spec'));
  }
  return undefined;
}

function ofPolicy(policy: Field<ValidatingAdmissionPolicy>): Expression[] {
  const spec = policy.at('spec');
  const variables = spec.value?.paramKind ? [...ADMITTED, 'params'] : ADMITTED;
  const giving = (text: Expression['text'], ...results: string[]): Expression => ({ text, variables, results });
  const validations = spec.at('validations').items();
  return [
    spec
      .at('matchConditions')
      .items()
      .map((condition) => giving(condition.at('expression'), 'bool')),
    spec
      .at('variables')
      .items()
      .map((variable) => giving(variable.at('expression'))),
    validations.map((validation) => giving(validation.at('expression'), 'bool')),
    validations.map((validation) => giving(validation.at('messageExpression'), 'string')),
    spec
      .at('auditAnnotations')
      .items()
      .map((annotation) => giving(annotation.at('valueExpression'), 'string', 'null_type')),
  ].flat();
}

function ofClaim(spec: Field<ResourceClaimSpec | undefined>): Expression[] {
  const requests = spec.at('devices').at('requests').items();
  return requests.flatMap((request) =>
    [request.at('exactly'), ...request.at('firstAvailable').items()].flatMap(ofSelectors),
  );
}

function ofSelectors(owner: Field<{ selectors?: DeviceSelector[] } | undefined>): Expression[] {
  const selectors = owner.at('selectors').items();
  return selectors.map((selector) => ({ text: selector.at('cel').at('expression'), variables: [], results: ['bool'] }));
}
