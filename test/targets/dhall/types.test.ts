import { describe, expect, test } from 'vitest';
import { source } from '../../support.js';
import { convertToDhall, custom, definition, object, pod, struct } from './support.js';

/** The fields of one generated type, on one line. */
function fieldsOf({ text }, name) {
  const [, fields] = new RegExp(`let ${name} =\\s+\\{ Type =([^]*?), default =`).exec(text('kubernetes.dhall')) ?? [];
  return fields?.replace(/\s+/g, ' ').trim();
}

describe('built-in kinds', () => {
  test('have types only for what the input can hold', async () => {
    const output = await convertToDhall([pod('a'), object('v1', 'ConfigMap', 'b')]);
    expect(fieldsOf(output, 'Container')).toContain(', name : Text ,');
    expect(fieldsOf(output, 'Service')).toBeUndefined();
    expect(output.text('kinds/Pod.dhall')).toContain('Container');
    expect(output.text('kinds/ConfigMap.dhall')).not.toContain('Container');
  });

  test('follow the chosen Kubernetes version', async () => {
    const lifecycle = async (kubernetesVersion) =>
      fieldsOf(await convertToDhall(pod('a'), { kubernetesVersion }), 'Lifecycle');
    expect(await lifecycle('1.34')).toContain('stopSignal');
    expect(await lifecycle('1.29')).not.toContain('stopSignal');
  });

  test('do not require what the server does not', async () => {
    const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: 'a' };
    const output = await convertToDhall(object('rbac.authorization.k8s.io/v1', 'RoleBinding', 'a', { roleRef }));
    expect(fieldsOf(output, 'RoleRef')).toContain('apiGroup : Optional Text');
  });

  test('give a field a sign when one object needs it', async () => {
    const tolerating = (name, tolerationSeconds) =>
      pod(name, {}, { tolerations: [{ operator: 'Exists', effect: 'NoExecute', tolerationSeconds }] });
    const { text } = await convertToDhall([tolerating('a', 5), tolerating('b', -1)]);
    expect(text('objects/a.Pod.dhall')).toContain('tolerationSeconds = Some +5');
    expect(text('objects/b.Pod.dhall')).toContain('tolerationSeconds = Some -1');
  });

  test('write a quantity as text', async () => {
    const { text } = await convertToDhall(pod('a', { resources: { limits: { cpu: 0.5 } } }));
    expect(text('objects/a.Pod.dhall')).toContain('toMap { cpu = "0.5" }');
  });

  test('keep a removed API version apart from its successor', async () => {
    const output = await convertToDhall([
      object('extensions/v1beta1', 'Ingress', 'old', { spec: { backend: { serviceName: 'a', servicePort: 80 } } }),
      object('networking.k8s.io/v1', 'Ingress', 'new', {
        spec: { defaultBackend: { service: { name: 'a', port: { number: 80 } } } },
      }),
    ]);
    expect(output.text('objects/old.Ingress.dhall')).toContain('kubernetes.IngressSpecV1beta1::{');
    expect(fieldsOf(output, 'IngressSpecV1beta1')).toContain('{ backend :');
    expect(fieldsOf(output, 'IngressSpecV1')).toMatch(/^\{ defaultBackend :/);
  });
});

describe('custom resources', () => {
  test('get types from their CRD, which requires nothing that has a default', async () => {
    const spec = struct(
      {
        a: { type: 'integer' },
        b: { type: 'boolean', default: true },
        c: { type: 'object', additionalProperties: { type: 'number' } },
        policies: { type: 'array', items: struct({ in: { type: 'string' } }) },
      },
      { required: ['a', 'b'] },
    );
    const schemas = [source(definition('Widget', spec))];
    const output = await convertToDhall(custom('Widget', 'w', { a: 1, b: false }), { schemas });
    expect(fieldsOf(output, 'WidgetSpec')).toBe(
      '{ a : Natural , b : Optional Bool , c : Optional (List { mapKey : Text, mapValue : Double }) ' +
        ', policies : Optional (List WidgetPolicy.Type) }',
    );
    expect(fieldsOf(output, 'WidgetPolicy')).toBe('{ `in` : Optional Text }');
  });

  test('share a type between equal shapes, and tell unequal ones apart', async () => {
    const ref = (type) => struct({ ref: struct({ id: { type } }) });
    const spec = struct({ a: ref('string'), b: ref('string'), c: ref('boolean') });
    const output = await convertToDhall([definition('Widget', spec), custom('Widget', 'w', {})]);
    expect(['WidgetA', 'WidgetB', 'WidgetC'].map((name) => fieldsOf(output, name))).toEqual([
      '{ ref : Optional WidgetARef.Type }',
      '{ ref : Optional WidgetARef.Type }',
      '{ ref : Optional WidgetCRef.Type }',
    ]);
  });

  test("leave a name to the built-in kind, and to Dhall's own", async () => {
    const { text } = await convertToDhall([pod('a'), custom('Pod', 'b', {}), custom('Text', 'c', {})]);
    expect(text('objects/a.Pod.dhall')).toContain('kubernetes.Pod::');
    expect(text('objects/b.Pod.dhall')).toContain('kubernetes.PodV1::');
    expect(text('objects/c.Text.dhall')).toContain('kubernetes.TextV1::');
  });
});
