import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LabelIndex, matchesSelector } from '../../src/kubernetes/selectors.js';
import { PROPERTY_SETTINGS } from '../support.js';

test.each([
  ['app', 'In', ['web', 'api'], true],
  ['app', 'In', ['api'], false],
  ['app', 'NotIn', ['web'], false],
  ['tier', 'NotIn', ['web'], true],
  ['app', 'Exists', undefined, true],
  ['constructor', 'Exists', undefined, false],
  ['app', 'DoesNotExist', undefined, false],
  ['tier', 'DoesNotExist', undefined, true],
])('%s %s %j', (key, operator, values, expected) => {
  expect(matchesSelector({ matchExpressions: [{ key, operator, values }] }, { app: 'web' })).toBe(expected);
});

test('the index finds what a scan would', () => {
  const word = fc.constantFrom('a', 'b', 'c');
  const labels = fc.dictionary(word, word);
  const operator = fc.constantFrom('In', 'NotIn', 'Exists', 'DoesNotExist');
  const matchExpressions = fc.array(fc.record({ key: word, operator, values: fc.array(word) }), { maxLength: 2 });
  const selectors = fc.record({ matchLabels: labels, matchExpressions }, { requiredKeys: [] });
  fc.assert(
    fc.property(fc.array(labels), selectors, (sets, selector) => {
      const items = sets.map((each, id) => ({ id, labels: each }));
      const found = new LabelIndex(items).select(selector).toSorted((a, b) => a.id - b.id);
      expect(found).toEqual(items.filter((item) => matchesSelector(selector, item.labels)));
    }),
    PROPERTY_SETTINGS,
  );
});
