import { describe, expect, test } from 'vitest';
import { apply, completion, list, record, text } from '../../../src/targets/dhall/syntax/expression.js';
import { canBeLabel, label } from '../../../src/targets/dhall/syntax/labels.js';
import { layOut } from '../../../src/targets/dhall/syntax/layout.js';
import { double, integer, natural } from '../../../src/targets/dhall/syntax/literals.js';

describe('text', () => {
  test.each([
    ['say "hi" \\ ${x} $y', String.raw`"say \"hi\" \\ \${x} $y"`],
    ['\u001b[0m\t\r\u202e', String.raw`"\u001B[0m\t\r\u202E"`],
    ['é😀', '"é😀"'],
    ['\n\n', String.raw`"\n\n"`],
    ['  all\n  indented', String.raw`"  all\n  indented"`],
    ['a\n\n  b\n', "''\n  a\n\n    b\n  ''"],
    ["''\n${x}", "''\n  '''\n  ''${x}''"],
    ["'${x}\nend'", "''\n  ${\"'\"}''${x}\n  end${\"'\"}''"],
    ['dos\r\n', "''\n  dos${\"\\r\"}\n  ''"],
  ])('writes %j', (value, expected) => {
    expect(layOut(text(value), 2)).toBe(expected);
  });
});

test('labels go in backticks when they must', () => {
  expect(['a/b-c', '_x', 'Type', 'a.b', '1st', 'in', 'Some'].map(label).join(' ')).toBe(
    'a/b-c _x Type `a.b` `1st` `in` `Some`',
  );
  expect(['', 'a`b', 'é', 'a\n'].filter(canBeLabel)).toEqual([]);
});

test('numbers keep every digit and have the form of their type', () => {
  expect([natural(1e21), natural(2n ** 63n - 1n)]).toEqual(['1000000000000000000000', '9223372036854775807']);
  expect([0, 5, -5].map(integer)).toEqual(['+0', '+5', '-5']);
  expect([2, -0.5, 1e-7].map(double)).toEqual(['2.0', '-0.5', '1e-7']);
});

describe('layout', () => {
  const name = (length) => 'x'.repeat(length);

  test('keeps a line of 80 columns, and breaks one of 81', () => {
    expect(layOut(record([['a', name(72)]]), 0)).toBe(`{ a = ${name(72)} }`);
    expect(layOut(record([['a', name(73)]]), 0)).toBe(`{ a = ${name(73)}\n}`);
    expect(layOut(record([['a', name(75)]]), 0)).toBe(`{ a =\n    ${name(75)}\n}`);
  });

  test('hangs a completion and a list from the line of their field', () => {
    const items = list([name(40), name(40)], () => 'T');
    const inner = completion('Inner', [['items', apply('Some', items)]]);
    expect(layOut(completion('Outer', [['inner', apply('Some', inner)]]), 0).split('\n')).toEqual([
      'Outer::{',
      ', inner = Some Inner::{',
      '  , items = Some',
      `    [ ${name(40)}`,
      `    , ${name(40)}`,
      '    ]',
      '  }',
      '}',
    ]);
  });

  test('states the type of an empty list', () => {
    const empty = list([], () => apply('List', 'Text'));
    expect(layOut(apply('Some', empty), 0)).toBe('Some ([] : List Text)');
  });
});
