// Whatever the schemas let through gives diagnostics or output, never an exception.
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { setOwn } from '../../../src/support/json.js';
import { PROPERTY_SETTINGS } from '../../support.js';
import { converted, FIXTURES } from './support.js';

const VALID = resolve(import.meta.dirname, '../../../test_data/valid');
const read = (file) => parseAllDocuments(readFileSync(file, 'utf8')).map((document) => document.toJS());
const INPUTS = [
  ...FIXTURES.map(({ folder }) => join(folder, 'input.yaml')),
  ...readdirSync(VALID).map((name) => join(VALID, name)),
].map(read);

const TEXTS = [
  '',
  ' ',
  '/',
  '/tmp',
  '..',
  'a/../..',
  'A.b',
  '__proto__',
  'constructor',
  '0',
  '-1',
  '1e30',
  '101%',
  '$(A)',
  'cpln://x',
  '*',
  'é\n',
  'x'.repeat(5000),
];
const NUMBERS = [-1, 0, 1, 79, 1337, 9090, 65536, 2 ** 31 - 1];

function slotsOf(parent) {
  if (typeof parent !== 'object' || parent === null) return [];
  const keys = Object.keys(parent).filter((key) => key !== 'apiVersion' && key !== 'kind');
  return keys.flatMap((key) => [{ parent, key }, ...slotsOf(parent[key])]);
}

/** Changes one value into another of its type, or removes, repeats or renames it. */
function mutate(objects, [where, how, what]) {
  const slots = slotsOf(objects);
  const { parent, key } = slots[where % slots.length] ?? { parent: {}, key: '' };
  const pick = (choices) => choices[what % choices.length];
  const value = parent[key];
  if (how === 'remove' && Array.isArray(parent)) parent.splice(Number(key), 1);
  else if (how === 'remove') Reflect.deleteProperty(parent, key);
  else if (how === 'repeat' && Array.isArray(parent)) parent.push(structuredClone(value));
  else if (how === 'repeat' && value && /^(?:data|stringData|labels|annotations|selector)$/.test(key))
    setOwn(value, pick(TEXTS), 'eA==');
  else if (how === 'borrow') parent[key] = structuredClone(pick(slots.filter((each) => each.key === key))?.parent[key]);
  else if (typeof value === 'object') parent[key] = Array.isArray(value) ? [] : {};
  else parent[key] = typeof value === 'boolean' ? !value : pick(typeof value === 'number' ? NUMBERS : TEXTS);
}

const mutation = fc.tuple(
  fc.noBias(fc.nat()),
  fc.constantFrom('remove', 'repeat', 'borrow', 'change', 'change'),
  fc.noBias(fc.nat()),
);

test('a changed input never throws, and leaves no link dangling', { timeout: 600_000 }, async () => {
  const property = fc.asyncProperty(
    fc.noBias(fc.nat(INPUTS.length - 1)),
    fc.array(mutation, { minLength: 1, maxLength: 6 }),
    async (index, mutations) => {
      const objects = structuredClone(INPUTS[index]);
      for (const each of mutations) mutate(objects, each);
      const result = await converted(objects.map((each) => JSON.stringify(each)).join('\n---\n'), { keepGoing: true });
      result.text();
      expect(result.ok).toBe(result.errors.length === 0);
      const identities = result.all('identity').map(({ gvc, name }) => `//gvc/${gvc}/identity/${name}`);
      for (const { spec } of result.all('workload')) expect([undefined, ...identities]).toContain(spec.identityLink);
    },
  );
  await fc.assert(property, PROPERTY_SETTINGS);
});
