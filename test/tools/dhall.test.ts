import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { convert } from '../../src/convert.js';
import { scaledSettings, source } from '../support.js';
import { convertToDhall, custom, definition, object, pod, struct } from '../targets/dhall/support.js';
import { hostileObjects } from './dhall-arbitraries.js';
import { evaluate, expectRoundTrip, installEvaluator } from './dhall-evaluator.js';

const CASES = join(import.meta.dirname, '../../test_data/dhall');
const fixture = (name) => readFileSync(join(CASES, name, 'input.yaml'), 'utf8');

let evaluator;
beforeAll(() => {
  evaluator = installEvaluator();
});

describe('the output evaluates to the input', () => {
  test.each(readdirSync(CASES))('%s', async (name) => {
    const withoutNullFields = (key, value) => (key === 'creationTimestamp' ? undefined : value);
    const objects = parseAllDocuments(fixture(name)).map((document) => document.toJS({ reviver: withoutNullFields }));
    await expectRoundTrip(evaluator, objects, fixture(name));
  });

  const pair = struct({ mapKey: { type: 'string' }, mapValue: { type: 'string' } }, { required: ['mapKey'] });
  const pairs = { type: 'array', items: pair };
  const target = { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'a' }, maxReplicas: 2 };
  const claim = { metadata: { name: 'a' }, spec: { accessModes: ['ReadWriteOnce'] } };
  const template = { metadata: { labels: { a: 'b' } }, spec: pod('a').spec };

  test.each(
    Object.entries({
      'negative numbers': [
        object('scheduling.k8s.io/v1', 'PriorityClass', 'low', { value: -10 }),
        pod('a', { livenessProbe: { tcpSocket: { port: -1 } } }, { activeDeadlineSeconds: -1 }),
        pod('b', { livenessProbe: { tcpSocket: { port: 80 } } }, { activeDeadlineSeconds: 0 }),
      ],
      'empty lists, maps and records': [pod('a', { args: [], resources: { limits: {} } }, { affinity: {} })],
      'a null in a list': [pod('a', { args: ['a', null] }), pod('b', { args: [] })],
      'claims alone and as templates': [
        object('v1', 'PersistentVolumeClaim', 'a', claim),
        object('apps/v1', 'StatefulSet', 'a', {
          spec: {
            selector: { matchLabels: { a: 'b' } },
            template,
            volumeClaimTemplates: [claim, { apiVersion: 'v1', kind: 'PersistentVolumeClaim', ...claim }],
          },
        }),
      ],
      'kinds of one name': [
        object('autoscaling/v1', 'HorizontalPodAutoscaler', 'a', { spec: target }),
        object('autoscaling/v2', 'HorizontalPodAutoscaler', 'b', { spec: target }),
        object('v1', 'Secret', 'a', { stringData: { a: 'b' } }),
        ...['Secret', 'SECRET', 'Natural', 'JSON', 'Resource', 'ObjectMeta', 'Aux'].map((kind) => custom(kind, 'a', 1)),
        custom('Secret', 'a', 2, 'example.org'),
      ],
      'removed API versions': [
        object('extensions/v1beta1', 'Deployment', 'a', { spec: { template } }),
        object('extensions/v1beta1', 'Ingress', 'a', { spec: { backend: { serviceName: 'a', servicePort: 80 } } }),
      ],
      'records that look like map entries': [
        definition('Widget', struct({ some: pairs, none: pairs })),
        custom('Widget', 'a', { some: [{ mapKey: 'k', mapValue: 'v' }], none: [] }),
        custom('Gadget', 'a', [{ mapKey: 'k', mapValue: 'v' }]),
        object('v1', 'ConfigMap', 'a', { data: { mapKey: 'k', mapValue: 'v' } }),
      ],
      'fields that a bundled schema lacks': [
        object('cert-manager.io/v1', 'Certificate', 'a', {
          spec: { secretName: 'a', issuerRef: { name: 'a', newer: [1] }, privateKey: { größe: 1 } },
        }),
      ],
      'a field with the name of its value': [
        definition('Widget', struct({ True: { type: 'boolean' } }, { required: ['True'] })),
        custom('Widget', 'a', { True: true }),
      ],
      'a key at the top that is no label': [{ ...custom('Gadget', 'a', 1), '`': true }, custom('Gadget', 'b', 2)],
      'Secret data as a list of bytes': [object('v1', 'Secret', 'a', { data: { a: [104, 105], b: 'aGk=' } })],
    }),
  )('%s', async (_, objects) => {
    await expectRoundTrip(evaluator, objects);
  });

  test('any objects, with hostile text in every place', { timeout: 3_600_000 }, async () => {
    const property = fc.asyncProperty(hostileObjects, async (objects) => {
      await expectRoundTrip(evaluator, objects);
    });
    // Each run starts the evaluator, which makes shrinking too slow.
    await fc.assert(property, { ...scaledSettings(1 / 2), endOnFailure: true });
  });

  test('a recursive schema', async () => {
    const node = { $ref: '#/definitions/com.example.v1.Node' };
    const definitions = {
      'com.example.v1.Node': struct({ id: { type: 'integer' }, children: { type: 'array', items: node } }),
      'com.example.v1.Tree': struct(
        {
          apiVersion: { type: 'string' },
          kind: { type: 'string' },
          metadata: { $ref: '#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta' },
          spec: node,
        },
        { 'x-kubernetes-group-version-kind': [{ group: 'example.com', version: 'v1', kind: 'Tree' }] },
      ),
    };
    const schemas = [source(JSON.stringify({ swagger: '2.0', definitions }), 'openapi.json')];
    const trees = [custom('Tree', 'a', { id: 1, children: [{ id: 2, children: [{ id: 3 }] }] })];
    const { text } = await expectRoundTrip(evaluator, trees, trees, { schemas });
    expect(text('objects/a.Tree.dhall')).toContain('kubernetes.Node::');
  });

  test('integers past 2^53', async () => {
    const input = JSON.stringify([pod('a', {}, { activeDeadlineSeconds: 7 }), custom('Gadget', 'a', -7)]);
    const list = `{"apiVersion":"v1","kind":"List","items":${input.replaceAll('7', '9223372036854775807')}}`;
    const json = evaluate(evaluator, (await convertToDhall(list)).files);
    expect(json).toContain('"activeDeadlineSeconds": 9223372036854775807');
    expect(json).toContain('"spec": -9223372036854775807');
  });

  test('nothing, when no object converts', async () => {
    const conversion = await convert([source(pod('a', { misspelt: 1 }))], { to: 'dhall', keepGoing: true });
    expect(JSON.parse(evaluate(evaluator, conversion.files())).items).toEqual([]);
  });
});

describe('an edit', () => {
  async function evaluateEdited(name, before, after) {
    const { files } = await convertToDhall(fixture(name));
    const edit = (file) => ({ ...file, content: file.content.replace(before, after) });
    return evaluate(
      evaluator,
      files.map((file) => (file.path.startsWith('objects/') ? edit(file) : file)),
    );
  }

  test('may set a field that the source did not', async () => {
    const json = await evaluateEdited('web-app', 'replicas = Some 2', 'minReadySeconds = Some 9');
    expect(json).toContain('"minReadySeconds": 9');
  });

  test.each([
    ['a misspelt field', 'web-app', 'replicas =', 'replcas =', 'replcas'],
    ['a wrong type', 'web-app', 'replicas = Some 2', 'replicas = Some "2"', 'Natural'],
    ['a missing required field', 'web-app', 'containerPort =', 'hostPort = Some', 'containerPort'],
    ['a misspelt field of a custom resource', 'custom-resources', 'niceness = Some', 'nicenes = Some', 'nicenes '],
  ])('fails for %s', async (_, name, before, after, complaint) => {
    const failure = await evaluateEdited(name, before, after).catch((error) => error.message);
    expect(failure).toContain("Expression doesn't match annotation");
    expect(failure).toContain(complaint);
  });
});
