import fc from 'fast-check';
import { expect, test } from 'vitest';
import { convert, validate } from '../../src/index.js';
import { PROPERTY_SETTINGS, source } from '../support.js';

const SECRET = 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: login\n';
const pod = (container) =>
  `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n  - name: a\n    image: a\n${container}`;
const excerptsOf = async (text) => (await validate([source(text)])).diagnostics.map(({ excerpt }) => excerpt);

test('an excerpt is the line, with the key marked', async () => {
  expect(await excerptsOf(pod('    imag: b\r\n'))).toEqual([{ text: '    imag: b', start: 4, length: 4 }]);
});

test('a long line is clipped around the place', async () => {
  const object = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'a' },
    data: { a: 'x'.repeat(5000) },
    dat: 1,
  };
  const [{ text, start, length }] = await excerptsOf(JSON.stringify(object));
  expect(text.length).toBeLessThanOrEqual(120);
  expect(text.slice(start, start + length)).toBe('"dat"');
});

test.each([
  ['bad base64', `${SECRET}data:\n  password: hunter2!\n`],
  ['a misspelt field', `${SECRET}stringdata: {a: hunter2}\n`],
  ['a syntax error', `${SECRET}stringData:\n  a: hunter2: x\n`],
  ['an open quote', `${SECRET}stringData:\n  a: "hunter2\n`],
  ['an alias', `${SECRET}stringData:\n  a: *hunter2\n`],
  ['a repeated key', `${SECRET}stringData:\n  a: hunter2\n  a: hunter2\n`],
  ['a missing space', `${SECRET}stringData: {a:hunter2}\n`],
  ['a comma in a value', `${SECRET}stringData: {a: x,hunter2!}\n`],
  ['a value on a line of its own', `${SECRET}stringData:\n  a: x\nhunter2!: y\n`],
  ['a stray separator', `${SECRET}---\nx: hunter2\n`],
  ['a stray separator above a kind', `${SECRET}stringData:\n  a: |\n---\n    dsn: hunter2\n    kind: postgres\n`],
  ['a file pasted without indentation', `${SECRET}stringData:\n  a: |\n---\ndsn: hunter2\nkind: postgres\n`],
  ['a stray separator above JSON', `${SECRET}stringData:\n  a: |\n---\n    {"dsn": "hunter2", "kind": "a"}\n`],
  [
    'a stray separator above a kubeconfig',
    `${SECRET}stringData:\n  a: |\n---\n    apiVersion: v1\n    kind: Config\n    dsn: hunter2: x\n`,
  ],
  [
    'a neighbour in a List',
    '{"apiVersion":"v1","kind":"List","items":[{"apiVersion":"v1","kind":"Secret","metadata":{"name":"a"},"stringData":{"a":"hunter2"}},{"apiVersion":"v1","kind":"ConfigMap","x":1}]}',
  ],
  ['a password in a URL', pod('    args: "postgres://ann:hunter2@db"\n')],
  ['a password in a variable', pod('    env:\n    - name: DB_PASSWORD\n      value: [hunter2]\n')],
  ['a variable with its value first', pod('    env:\n    - value: [hunter2]\n      name: DB_PASSWORD\n')],
  ['a mistyped "value"', pod('    env:\n    - name: DB_PASSWORD\n      valeu: hunter2\n')],
  ['variables written as a mapping', pod('    env:\n    - DB_PASS: hunter2\n    - SECRET_KEY_BASE:    hunter2\n')],
  ['a misspelt kind', `${SECRET.replace('Secret', 'Secrte')}data:\n  a: "hunter2\\q"\n`],
  ['a kind with an anchor', `${SECRET.replace('Secret', '&of-this-object Secret')}data: {a: hunter2!}\n`],
  ['a kind below a comment', `${SECRET.replace('Secret', '# what it is\n  Secret')}data: {a: hunter2!}\n`],
])('no secret shows after %s', async (_, text) => {
  const { diagnostics } = await convert([source(text)]);
  expect(diagnostics).not.toEqual([]);
  expect(JSON.stringify(diagnostics)).not.toContain('hunter2');
});

test('no damage to a Secret brings its value into a diagnostic', async () => {
  const text = `${SECRET}stringData:\n  first: hunter2hunter2\n  second: |\n    hunter2hunter2\ndata: {third: hunter2hunter2hu}\n`;
  const scrap = fc.constantFrom(...'[]{}:,-?&*!|>\'"# \t\n'.split(''), '', ': ', '\n---\n');
  await fc.assert(
    fc.asyncProperty(fc.nat(text.length), fc.nat(2), scrap, async (at, cut, added) => {
      const { diagnostics } = await convert([source(text.slice(0, at) + added + text.slice(at + cut))]);
      expect(JSON.stringify(diagnostics)).not.toContain('hunter2');
    }),
    PROPERTY_SETTINGS,
  );
});
