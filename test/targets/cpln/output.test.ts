import { describe, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { ingress, network, path, policy, server } from './network-support.js';
import { converted, deployment, object } from './support.js';

const login = object('v1', 'Secret', 'login', { stringData: { KEY: 'no' } });
const user = deployment('api', { container: { envFrom: [{ secretRef: { name: 'login' } }] } });
const ESTATE = [ingress('web'), server('web'), user, login];
const documents = (text) => parseAllDocuments(text, { version: '1.1' }).map((document) => document.toJS());
const inFormat = (format, objects = ESTATE, options = {}) =>
  converted(objects, { format, org: 'acme', locations: ['aws-us-east-1'], ...options });

describe('formats', () => {
  test('YAML and JSON say the same', async () => {
    expect(documents((await inFormat('yaml')).text())).toEqual(JSON.parse((await inFormat('json')).text()));
  });

  test('names are in the order of applying, as are the files', async () => {
    const kinds = ['secret', 'gvc', 'identity', 'policy', 'workload', 'workload', 'domain'];
    const names = (await inFormat('names')).text().trimEnd().split('\n');
    expect(names.map((name) => name.split('/').at(-2))).toEqual(kinds);
    expect(names).toContain('gvc/demo/workload/web');
    const files = (await inFormat('yaml')).files().toSorted((a, b) => a.path.localeCompare(b.path));
    expect(files.map(({ content, secret }) => [documents(content)[0].kind, secret])).toEqual(
      kinds.map((kind) => [kind, kind === 'secret']),
    );
  });

  test("the operator's form keeps namesakes apart", async () => {
    const twins = ['shop', 'staff'].map((namespace) => deployment('web', { metadata: { namespace } }));
    const forms = documents((await inFormat('crd', twins, { gvc: undefined, locations: [] })).text());
    expect(new Set(forms.map(({ metadata }) => metadata.name)).size).toBe(2);
    for (const form of forms)
      expect(form).toMatchObject({ org: 'acme', metadata: { annotations: { 'cpln.io/name-replacement': 'web' } } });
  });
});

test.each([
  [{ gvc: 'My_Gvc' }, /gvc/],
  [{ locations: ['us east'] }, /location/],
  [{ prefix: '1-' }, /prefix/],
  [{ protocol: 'udp' }, /protocol/],
  [{ format: 'crd' }, /--org/],
  [{ defaultMemory: '512' }, /memory/],
])('%j is refused', async (options, message) => {
  await expect(converted(ESTATE, options)).rejects.toThrow(message);
});

describe('the output check', () => {
  test.each([
    [{ image: 'example.com/web@sha512:abc' }, 'image'],
    [{ workingDir: `/${'a'.repeat(200)}` }, 'workingDir'],
  ])('reports %j at its source', async (container, field) => {
    const result = await converted([deployment('web', { container })]);
    expect([result.errors, result.text()]).toEqual([[`platform-rule spec.template.spec.containers[0].${field}`], '']);
  });

  test('counts routes', async () => {
    const paths = (length) => Array.from({ length }, (_, index) => path(`/${index}`));
    const many = await converted([server('web'), ingress('web', { paths: paths(151) })]);
    expect(many.all('domain')[0].tags).toEqual({ 'cpln/routeLimitOverride': 'true' });
    const tooMany = await converted([server('web'), ingress('web', { paths: paths(201) })]);
    expect(tooMany.errors).toEqual(['platform-rule spec.rules[0].host']);
  });
});

describe('keepGoing', () => {
  const options = { keepGoing: true };

  test('leaves out what failed, with all links to it', async () => {
    const [, apiService] = server('api');
    const result = await network(
      [
        server('web'),
        [deployment('api', { container: { image: '${REGISTRY}/api' } }), apiService],
        ingress('web', { paths: [path('/'), path('/api', 'api')] }),
        policy({ ingress: [{ from: [{ podSelector: { matchExpressions: [{ key: 'app', operator: 'Exists' }] } }] }] }),
      ],
      options,
    );
    expect([result.ok, result.resources.map(({ name }) => name)]).toEqual([false, ['web']]);
    expect(result.firewall().internal.inboundAllowWorkload).toEqual(['//gvc/demo/workload/web']);
  });

  test('closes what a policy with an error may have closed', async () => {
    const result = await network([server('web'), ingress('web'), policy({ ingres: [] })], options);
    expect(result.firewall()).toEqual({
      external: { inboundAllowCIDR: [], outboundAllowCIDR: [] },
      internal: { inboundAllowType: 'none' },
    });
  });

  test.each([
    ['a misspelt field', [ingress('web'), ingress('admin', { spec: { rule: [] } })]],
    ['an unclear answer', [ingress('web', { annotations: { 'kubeferry/public': 'no' } })]],
  ])('opens nothing beside an Ingress with %s', async (_, objects) => {
    expect((await network([server('web'), objects], options)).publicTo()).toEqual([]);
  });
});
