import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { parseYaml } from '../../src/input/yaml.js';
import { toYaml } from '../../src/support/yaml-text.js';
import { scaledSettings } from '../support.js';

const PIECES = [
  ...'01789_.:-+eExXob #\n\t\r"\'\\[]{},&*!|>%@?~=T',
  'yes',
  'No',
  'null',
  '<<',
  '.inf',
  '2024-01-15',
  '---',
  '...',
  '__proto__',
  'word',
  'é',
  '😀',
  '\u0085',
  '\u00a0',
  '\u2028',
  '\uFEFF',
  '\x7f',
  '\0',
];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 7 }).map((pieces) => pieces.join(''));
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    text,
    text,
    fc.constantFrom(null, true, 0, -7, 1.5, 1e21, 1e-7),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.dictionary(text, tie('value'), { maxKeys: 4, noNullPrototype: true }),
  ),
}));

test('our YAML reads back the same under YAML 1.1, 1.2 and as kubectl reads it', () => {
  fc.assert(
    fc.property(value, (item) => {
      const written = toYaml({ item });
      for (const read of [parse(written, { version: '1.1' }), parse(written, { version: '1.2' }), parseYaml(written)])
        expect(JSON.stringify(read), written).toBe(JSON.stringify({ item }));
    }),
    scaledSettings(5),
  );
});

test('it is laid out as people write it', () => {
  const resource = {
    name: 'web',
    gone: undefined,
    args: ['--port', '80'],
    env: [{ name: 'A', value: 'one\ntwo\n' }],
    tags: {},
  };
  expect(toYaml(resource)).toBe(
    'name: web\nargs:\n  - --port\n  - "80"\nenv:\n  - name: A\n    value: |\n      one\n      two\ntags: {}\n',
  );
});

test('a very long key survives', () => {
  const object = { outer: { ['k'.repeat(2000)]: { a: 1 } } };
  expect(parse(toYaml(object))).toEqual(object);
});
