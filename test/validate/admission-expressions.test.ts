import { expect, test } from 'vitest';
import { formatPath } from '../../src/diagnostics/path.js';
import { readSource } from '../../src/input/read.js';
import { checkAdmissionExpressions } from '../../src/validate/admission-expressions.js';
import { source } from '../support.js';

async function refused(kind, content) {
  const object = { apiVersion: 'admissionregistration.k8s.io/v1', kind, metadata: { name: 'a' }, ...content };
  const [manifest] = readSource(source(object), []);
  await checkAdmissionExpressions(manifest);
  return manifest.findings.map(({ place }) => formatPath(place.path));
}

test.each([
  ["request.userInfo.username in ['a', request.name]", true],
  ["authorizer.group('').resource('pods').check('get').allowed()", true],
  ['object.spec.replicas >', false],
  ['self.spec.replicas > 1', false],
  ['object.spec.hostNetwork', false],
  ['params.limit > 1', false],
  ['size(object.spec.containers)', false],
])("a webhook's condition %s compiles: %s", async (expression, compiles) => {
  const found = await refused('ValidatingWebhookConfiguration', { webhooks: [{ matchConditions: [{ expression }] }] });
  expect(found).toEqual(compiles ? [] : ['webhooks[0].matchConditions[0].expression']);
});

test('a policy has its variables and parameters, and its messages are strings', async () => {
  const spec = {
    paramKind: { apiVersion: 'v1', kind: 'ConfigMap' },
    variables: [{ name: 'most', expression: 'int(params.data.most)' }],
    validations: [{ expression: 'object.spec.replicas <= variables.most', messageExpression: '1' }],
    auditAnnotations: [{ key: 'a', valueExpression: 'null' }],
  };
  expect(await refused('ValidatingAdmissionPolicy', { spec })).toEqual(['spec.validations[0].messageExpression']);
});
