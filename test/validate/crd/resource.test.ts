import { describe, expect, test } from 'vitest';
import { examine } from '../../../src/validate/examine.js';
import {
  definition,
  faults,
  findingsOf,
  INTEGER,
  json,
  list,
  map,
  object,
  PRESERVE,
  STRING,
  widget,
  withRule,
} from './support.js';

const INT_OR_STRING = { 'x-kubernetes-int-or-string': true };
const EMBEDDED = { type: 'object', 'x-kubernetes-embedded-resource': true, ...PRESERVE };
const NULLABLE = { ...STRING, nullable: true };
const DEFAULTED = { ...STRING, default: 'x' };
const BY_NAME = { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] };
const EITHER = object({ a: STRING, b: STRING }, { oneOf: [{ required: ['a'] }, { required: ['b'] }] });
const POD = { apiVersion: 'v1', kind: 'Pod' };

describe('a value', () => {
  test.each([
    [INT_OR_STRING, 1],
    [{ ...INTEGER, format: 'int32' }, 2 ** 40],
    [{ ...STRING, maxLength: 2 }, '😀é'],
    [{ ...STRING, pattern: '(?i)^info$' }, 'INFO'],
    [{ type: 'number', multipleOf: 0.1 }, 0.3],
    [object({ a: STRING }), { a: null }],
    [object({ a: NULLABLE }, { required: ['a'] }), { a: null }],
    [object({ a: DEFAULTED }, { required: ['a'] }), { a: null }],
    [list(DEFAULTED), [null]],
    [object({ known: INTEGER }, PRESERVE), { other: { deep: null } }],
    [list({ type: 'object' }, PRESERVE), [{ any: 1 }]],
    [EITHER, { b: 'x' }],
    [EMBEDDED, { ...POD, metadata: { creationTimestamp: null } }],
  ])('passes %j as %j', async (schema, spec) => expect(await faults([definition(schema), widget(spec)])).toEqual([]));

  test.each([
    [INT_OR_STRING, 0.5, 'wrong-type spec'],
    [list(STRING), [null], 'wrong-type spec[0]'],
    [object({ a: STRING }, { required: ['a'] }), { a: null }, 'missing-field spec'],
    [{ ...NULLABLE, enum: ['a'] }, null, 'unknown-value spec'],
    [{ ...INTEGER, maximum: 10, exclusiveMaximum: true }, 10, 'invalid-value spec'],
    [{ type: 'number', multipleOf: 0.5 }, 2, 'invalid-value spec'],
    [{ ...INT_OR_STRING, pattern: '%$' }, 'half', 'invalid-value spec'],
    [map(STRING, { maxProperties: 1 }), { a: '', b: '' }, 'invalid-value spec'],
    [{ type: 'object' }, { a: null }, 'unknown-field spec.a'],
    [map(true), { a: { b: 1 } }, 'unknown-field spec.a.b'],
    [object({ closed: object({}) }, PRESERVE), { closed: { a: 1 } }, 'unknown-field spec.closed.a'],
    [object({ a: STRING }), JSON.parse('{"__proto__": 1}'), 'unknown-field spec.__proto__'],
    [list(STRING, { 'x-kubernetes-list-type': 'set' }), ['a', 'b', 'a'], 'duplicate-value spec[2]'],
    [list(object({ name: DEFAULTED }), BY_NAME), [{ name: 'x' }, {}], 'duplicate-value spec[1]'],
    [EITHER, { a: 'x', b: 'x' }, 'invalid-value spec'],
    [EITHER, {}, 'invalid-value spec'],
    [{ ...STRING, not: { enum: ['a'] } }, 'a', 'invalid-value spec'],
    [EMBEDDED, { kind: 'Pod' }, 'required-value spec'],
    [EMBEDDED, { ...POD, metadata: { nmae: 'a' } }, 'unknown-field spec.metadata.nmae'],
    [EMBEDDED, { ...POD, metadata: { labels: { a: 'b c' } } }, 'invalid-value spec.metadata.labels.a'],
  ])('fails %j as %j', async (schema, spec, fault) => {
    expect(await faults([definition(schema), widget(spec)])).toEqual([fault]);
  });

  test.each([
    ['byte', 'YQ==', 'YQ'],
    ['cidr', '10.0.0.1/8', '10.0.0.0/33'],
    ['creditcard', '4111 1111 1111 1111', '4111111111111112'],
    ['date', '2024-02-29', '2023-02-29'],
    ['date-time', '2024-01-01t00:00:00.5z', '2024-01-01T00:00:00'],
    ['duration', '3 days', 'soon'],
    ['email', 'Ops <ops@example.com>', 'ops@'],
    ['hostname', 'my-host.example.com', 'my_host.example.com'],
    ['ipv4', '010.0.0.1', '10.0.0.256'],
    ['ipv6', '::ffff:1.2.3.4', 'fe80::1%eth0'],
    ['isbn', '978-0321751041', '0321751044'],
    ['mac', '0011.2233.4455', '00:11:22:33:44'],
    ['uri', '/a/path', 'example.com'],
    ['uuid4', '123E4567E89B42D3A456426614174000', '123e4567-e89b-12d3-a456-426614174000'],
  ])('of format %s may be %s, but not %s', async (format, good, bad) => {
    const objects = [definition(list({ ...STRING, format })), widget([good, bad])];
    expect(await faults(objects)).toEqual(['invalid-value spec[1]']);
  });

  test('is never shown in a message or hint', async () => {
    const schema = object({
      a: { ...STRING, pattern: '^x', format: 'uuid', maxLength: 1, enum: ['x'] },
      b: INTEGER,
    });
    const byRule = withRule(map(STRING), 'false', { messageExpression: 'self.a' });
    const failing = withRule(map(STRING), 'self[self.a] == string(int(self.a))');
    for (const each of [schema, byRule, { ...failing, additionalProperties: { ...STRING, maxLength: 9 } }]) {
      const found = await findingsOf([widget({ a: 'hunter2', b: 'hunter2' })], { schemas: [json(definition(each))] });
      expect(found.length).toBeGreaterThan(0);
      expect(found.map(({ message, hint }) => message + hint).join()).not.toContain('hunter2');
    }
  });
});

describe('an object', () => {
  test('gets a suggestion for a misspelt field', async () => {
    const [{ hint }] = await findingsOf([definition(object({ colour: STRING })), widget({ color: 'red' })]);
    expect(hint).toContain('"colour"');
  });

  test('loses its status, but not an unknown field there, when status is a subresource', async () => {
    const root = { properties: { status: object({ ready: INTEGER }) } };
    const withStatus = widget(undefined, { status: { ready: 'no', other: 1 } });
    const version = { subresources: { status: {} } };
    expect(await faults([definition({}, { root, version }), withStatus])).toEqual(['unknown-field status.other']);
    expect(await faults([definition({}, { root }), withStatus])).toContain('wrong-type status.ready');
  });

  test('must have replicas that can be scaled', async () => {
    const scale = { specReplicasPath: '.spec.size', statusReplicasPath: '.status.size' };
    const scalable = definition(object({ size: INTEGER }), { version: { subresources: { scale } } });
    expect(await faults([scalable, widget({ size: -1 })])).toEqual(['invalid-value spec.size']);
  });

  test('has its generated name checked by a rule on the root', async () => {
    const named = definition(STRING, { root: withRule({}, 'size(self.metadata.name) <= 8') });
    expect(await faults([named, widget('', { metadata: { generateName: 'ab-' } })])).toEqual([]);
    expect(await faults([named, widget('', { metadata: { generateName: 'abc-' } })])).toEqual(['failed-cel-rule']);
  });

  test('is reported at the fieldPath of a rule, with its message', async () => {
    const schema = withRule(object({ max: INTEGER }), 'self.max > 0', { fieldPath: '.max', message: 'be positive' });
    const [{ message, place }] = await findingsOf([definition(schema), widget({ max: 0 })]);
    expect([message, place.path]).toEqual([expect.stringContaining('be positive'), ['spec', 'max']]);
  });

  test('is reported at the null that the fieldPath of a rule leads through', async () => {
    const limits = object({ max: INTEGER }, { nullable: true });
    const schema = withRule(object({ limits }), 'has(self.limits)', { fieldPath: '.limits.max' });
    expect(await faults([definition(schema), widget({ limits: null })])).toEqual(['failed-cel-rule spec.limits']);
  });

  test('is not held to a transition rule, unless its oldSelf is optional', async () => {
    expect(await faults([definition(withRule(INTEGER, 'self > oldSelf')), widget(1)])).toEqual([]);
    const optional = withRule(INTEGER, 'oldSelf.hasValue() || self < 1', { optionalOldSelf: true });
    expect(await faults([definition(optional), widget(1)])).toEqual(['failed-cel-rule spec']);
  });

  test('reaches a target without dropped nulls and without defaults', async () => {
    const schema = object({ gone: STRING, kept: NULLABLE, filled: DEFAULTED });
    const input = json([definition(schema), widget({ gone: null, kept: null })]);
    const { manifests } = await examine([input], {}, { to: 'convert', uses: () => true });
    expect(manifests.find(({ kind }) => kind === 'Widget').value.spec).toEqual({ kept: null });
  });
});
