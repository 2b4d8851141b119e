import { describe, expect, test } from 'vitest';
import { definition, faults, findingsOf, INTEGER, list, map, object, PRESERVE, STRING, withRule } from './support.js';

const SET = { 'x-kubernetes-list-type': 'set' };
const EMBEDDED = { 'x-kubernetes-embedded-resource': true };
const INT_OR_STRING = { 'x-kubernetes-int-or-string': true };
const keyedBy = (...keys) => ({ 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': keys });
const ROOT = 'spec.versions[0].schema.openAPIV3Schema';

describe('a schema', () => {
  test.each([
    PRESERVE,
    { ...INT_OR_STRING, anyOf: [INTEGER, STRING] },
    { ...INT_OR_STRING, allOf: [{ anyOf: [INTEGER, STRING] }, { pattern: '%$' }] },
    object({ a: STRING }, { additionalProperties: true }),
    object({ a: STRING }, { oneOf: [{ required: ['a'] }, { properties: { undeclared: {} } }] }),
    list({ ...STRING, unknownKeyword: 1 }),
    list(object({ a: STRING }, { 'x-kubernetes-map-type': 'atomic' }), SET),
    list(object({ a: { ...STRING, default: 'x' } }), keyedBy('a')),
    map({ ...INTEGER, default: 'never looked at' }),
    { ...STRING, pattern: '(?i)^(?P<word>\\pL+)\\z', default: 'Été' },
    { type: 'object', ...EMBEDDED, ...PRESERVE },
  ])('%j is accepted', async (schema) => expect(await faults(definition(schema))).toEqual([]));

  test.each([
    [{}, 'non-structural-schema ~'],
    [object({ a: null }), 'non-structural-schema ~.properties.a'],
    [{ type: 'int' }, 'unsupported-value ~.type'],
    [{ type: 'array' }, 'non-structural-schema ~'],
    [list([STRING]), 'wrong-type ~.items'],
    [list({ ...STRING, maxLength: '3' }), 'wrong-type ~.items.maxLength'],
    [{ ...STRING, $ref: '#/a' }, 'non-structural-schema ~.$ref'],
    [list(STRING, { uniqueItems: true }), 'non-structural-schema ~.uniqueItems'],
    [object({ a: STRING }, { additionalProperties: false }), 'non-structural-schema ~.additionalProperties'],
    [{ ...STRING, anyOf: [STRING] }, 'non-structural-schema ~.anyOf[0].type'],
    [{ type: 'boolean', not: { default: false } }, 'non-structural-schema ~.not.default'],
    [{ ...INT_OR_STRING, ...PRESERVE }, 'non-structural-schema ~.x-kubernetes-preserve-unknown-fields'],
    [{ type: 'object', ...EMBEDDED }, 'non-structural-schema ~'],
    [{ ...STRING, pattern: '^(?!x)' }, 'invalid-value ~.pattern'],
    [{ ...STRING, allOf: [{ pattern: '(' }] }, 'invalid-value ~.allOf[0].pattern'],
    [list(withRule(STRING, 'true', { reason: 'Bad' })), 'unsupported-value ~.items.x-kubernetes-validations[0].reason'],
    [{ ...STRING, ...SET }, 'invalid-list-type ~.type'],
    [list(list(STRING, SET), SET), 'invalid-list-type ~.items.x-kubernetes-list-type'],
    [list({ ...STRING, nullable: true }, SET), 'invalid-list-type ~.items.nullable'],
    [list(object({ a: STRING }), keyedBy()), 'invalid-list-type ~.x-kubernetes-list-map-keys'],
    [list(object({ a: STRING }), keyedBy('b')), 'invalid-list-type ~.x-kubernetes-list-map-keys[0]'],
    [list(object({ a: STRING }), keyedBy('a')), 'invalid-list-type ~.items.properties.a'],
    [{ ...INTEGER, minimum: 1, default: 0 }, 'invalid-default ~.default'],
    [object({ a: STRING }, { default: { b: 'x' } }), 'invalid-default ~.default.b'],
    [object({ a: { ...STRING, default: 'x' } }, { required: ['a'], default: {} }), 'invalid-default ~.default'],
    [object({ kind: { ...STRING, default: 'a b' } }, EMBEDDED), 'invalid-default ~.properties.kind.default'],
    [withRule({ ...INTEGER, default: 1 }, 'self > oldSelf'), 'invalid-default ~.default'],
  ])('%j gives %s', async (schema, fault) => expect(await faults(definition(schema))).toEqual([fault]));

  test.each([
    [{ nullable: true }, `${ROOT}.nullable`],
    [{ anyOf: [{ properties: { other: {} } }] }, `${ROOT}.anyOf[0].properties.other`],
    [{ properties: { metadata: object({ labels: map(STRING) }) } }, `${ROOT}.properties.metadata.properties.labels`],
  ])('the root must not have %j', async (root, path) => {
    expect(await faults(definition(STRING, { root }))).toEqual([`non-structural-schema ${path}`]);
  });

  test('a status subresource rules out junctions at the root', async () => {
    const root = { oneOf: [{ required: ['spec'] }] };
    expect(await faults(definition(STRING, { root }))).toEqual([]);
    const version = { subresources: { status: {} } };
    expect(await faults(definition(STRING, { root, version }))).toEqual([`non-structural-schema ${ROOT}.oneOf`]);
  });

  test('every set of objects that are not atomic is reported with its cure, beside other faults', async () => {
    const set = list(object({ a: STRING }), SET);
    const found = await findingsOf(definition(object({ first: set, nested: map(list(set)), untyped: {} })));
    const cures = found.filter(({ code }) => code === 'non-atomic-set-item').map(({ cure }) => cure);
    expect(cures.map(({ path }) => path.slice(8).join('.'))).toEqual([
      'first.items',
      'nested.additionalProperties.items.items',
    ]);
    expect(cures[0]).toMatchObject({ action: 'set', key: 'x-kubernetes-map-type', value: 'atomic' });
  });
});

describe('the rest of a definition', () => {
  const webhook = (more) => ({
    strategy: 'Webhook',
    webhook: { clientConfig: { url: 'https://hook.example.com' }, conversionReviewVersions: ['v1'], ...more },
  });

  test.each([
    [{ scope: 'Namespace' }, 'unsupported-value spec.scope'],
    [{ group: 'example.org' }, 'invalid-value metadata.name'],
    [{ names: { plural: 'widgets', kind: 'My_Widget' } }, 'invalid-value spec.names.kind'],
    [{ names: { plural: 'widgets', kind: 'Widget', listKind: 'Widget' } }, 'invalid-value spec.names.listKind'],
    [{ names: { plural: 'widgets', kind: 'Widget', shortNames: ['W'] } }, 'invalid-value spec.names.shortNames[0]'],
    [{ preserveUnknownFields: true }, 'invalid-value spec.preserveUnknownFields'],
    [{ conversion: { strategy: 'Webhook' } }, 'required-value spec.conversion'],
    [
      { conversion: webhook({ conversionReviewVersions: ['v2'] }) },
      'invalid-value spec.conversion.webhook.conversionReviewVersions',
    ],
    [
      { conversion: webhook({ clientConfig: { url: 'http://hook.example.com' } }) },
      'invalid-value spec.conversion.webhook.clientConfig.url',
    ],
  ])('%j gives %s', async (spec, fault) => expect(await faults(definition(STRING, { spec }))).toEqual([fault]));

  test.each([
    [{ name: 'v1.0' }, 'invalid-value spec.versions[0].name'],
    [{ storage: false }, 'invalid-value spec.versions'],
    [{ schema: undefined }, 'required-value spec.versions[0]'],
    [{ deprecationWarning: 'old' }, 'forbidden-field spec.versions[0].deprecationWarning'],
    [{ selectableFields: [{ jsonPath: '.nope' }] }, 'invalid-value spec.versions[0].selectableFields[0].jsonPath'],
    [
      { additionalPrinterColumns: [{ name: 'A', type: 'int', jsonPath: '.spec' }] },
      'unsupported-value spec.versions[0].additionalPrinterColumns[0].type',
    ],
    [
      { subresources: { scale: { specReplicasPath: '.size', statusReplicasPath: '.status.size' } } },
      'invalid-value spec.versions[0].subresources.scale.specReplicasPath',
    ],
  ])('a version with %j gives %s', async (version, fault) => {
    expect(await faults(definition(STRING, { version }))).toEqual([fault]);
  });

  test('a group of the Kubernetes project needs its approval', async () => {
    const inProject = (annotations) => ({
      ...definition(STRING, { spec: { group: 'a.k8s.io' } }),
      metadata: { name: 'widgets.a.k8s.io', annotations },
    });
    expect(await faults(inProject(undefined))).toEqual(['required-value metadata']);
    expect(await faults(inProject({ 'api-approved.kubernetes.io': 'unapproved, a trial' }))).toEqual([]);
  });
});

describe('an entry of x-kubernetes-validations', () => {
  const RULE = '~.x-kubernetes-validations[0]';
  const fields = object({ a: STRING, n: INTEGER, labels: map(STRING) });

  test.each([
    [{ message: 'two\nlines' }, `invalid-cel-rule ${RULE}.message`],
    [{ rule: 'true\n&& true' }, `invalid-cel-rule ${RULE}`],
    [{ messageExpression: 'self.n' }, `invalid-cel-rule ${RULE}.messageExpression`],
    [{ messageExpression: '"n is " + string(self.n)' }, `cel-rule-too-costly ${RULE}.messageExpression`],
    [{ fieldPath: '.b' }, `invalid-cel-rule ${RULE}.fieldPath`],
    [{ optionalOldSelf: true }, `invalid-cel-rule ${RULE}.optionalOldSelf`],
  ])('with %j gives %s', async (more, fault) => {
    expect(await faults(definition(withRule(fields, 'true', more)))).toEqual([fault]);
  });

  test('may use oldSelf in a list only when the items have keys', async () => {
    const items = withRule(object({ n: INTEGER }, { required: ['n'] }), 'self.n == oldSelf.n');
    expect(await faults(definition(list(items, keyedBy('n'))))).toEqual([]);
    expect(await faults(definition(list(items)))).toEqual([
      'invalid-cel-rule ~.items.x-kubernetes-validations[0].rule',
    ]);
  });

  test('may use a library from the version after the one that brought it', async () => {
    const semver = definition(withRule(STRING, 'isSemver(self)'));
    expect(await faults(semver, { kubernetesVersion: '1.34' })).toEqual([]);
    expect(await faults(semver, { kubernetesVersion: '1.33' })).toEqual([`invalid-cel-rule ${RULE}.rule`]);
  });

  test('costs what the largest value would', async () => {
    const pairs = (limit) =>
      withRule(list({ ...STRING, maxLength: limit }, { maxItems: limit }), 'self.all(a, self.exists_one(b, a == b))');
    expect(await faults(definition(pairs(100)))).toEqual([]);
    expect(await faults(definition(pairs(undefined)))).toEqual([`cel-rule-too-costly ${RULE}.rule`]);
  });

  test('is paid for at each place where its value can occur, and all rules together have a budget', async () => {
    const repeated = (maxItems) => list(withRule(INTEGER, 'self > 0'), { maxItems });
    expect(await faults(definition(repeated(5_000_000)))).toEqual([]);
    expect(await faults(definition(repeated(5_000_001)))).toEqual([
      'cel-rule-too-costly ~.items.x-kubernetes-validations[0].rule',
    ]);
    const eleven = Object.fromEntries(Array.from({ length: 11 }, (_, at) => [`list${at}`, repeated(5_000_000)]));
    expect(await faults(definition(object(eleven)))).toEqual([`cel-rule-too-costly ${ROOT}`]);
  });
});
