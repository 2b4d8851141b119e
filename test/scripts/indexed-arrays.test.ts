import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { withIndexedArrays } from '../../scripts/build/indexed-arrays.js';

/** Each body fills `out`. The last column says whether it should end up with no iterator. */
const CASES = [
  ['a loop', 'for (const each of [1, 2]) out.push(each);', [1, 2], true],
  ['nested loops', 'for (const row of [[1, 2], [3]]) for (const each of row) out.push(each);', [1, 2, 3], true],
  [
    'a list that grows',
    'out.push(1); for (const each of out as number[]) if (each < 3) out.push(each + 1);',
    [1, 2, 3],
    true,
  ],
  [
    'a variable that is given another list',
    'let list = [1, 2]; for (const each of list) { list = []; out.push(each); }',
    [1, 2],
    true,
  ],
  [
    'a label',
    'rows: for (const row of [[1, 2], [3]]) for (const each of row) { out.push(each); continue rows; }',
    [1, 3],
    true,
  ],
  [
    'closures',
    'const calls = []; for (const each of [1, 2]) calls.push(() => each); for (const call of calls) out.push(call());',
    [1, 2],
    true,
  ],
  ['an "else" after a loop', 'if (out.length) for (const each of [1]) out.push(each); else out.push(2);', [2], true],
  ['gaps and defaults', 'const [, b, c = 7, d = 8] = [1, 2, 3] as number[]; out.push(b, c, d);', [2, 3, 8], true],
  ['a pattern in a pattern', 'for (const [a, [b]] of [[1, [2]]] as const) out.push(a, b);', [1, 2], true],
  ['a match', "const [, digit] = /(\\d)/.exec('a1') ?? []; out.push(digit);", ['1'], true],
  ['a rest', 'const [a, ...rest] = [1, 2, 3]; out.push(a, rest.length);', [1, 2], false],
  ['a set', 'const set = new Set([1, 2]); const [a] = set; for (const each of set) out.push(each + a);', [2, 3], false],
  ['a map', 'for (const [key, value] of new Map([[1, 2]])) out.push(key, value);', [1, 2], false],
  ['a text', "const [first] = '😀a'; for (const each of 'b😀') out.push(first + each);", ['😀b', '😀😀'], false],
  ['a set or a list', 'for (const each of out.length ? [1] : new Set([2])) out.push(each);', [2], false],
  ['an unknown type', 'for (const each of new Set([1]) as any) out.push(each);', [1], false],
] as const;

describe('reading arrays by index', () => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'kubeferry-')));
  let scripts: string[];

  beforeAll(async () => {
    const entries = CASES.map(([, body], index) => {
      const path = join(folder, `${index}.ts`);
      writeFileSync(path, `declare const out: unknown[];\n${body}\nexport {};\n`);
      return path;
    });
    const plugins = [withIndexedArrays(entries)];
    const { outputFiles } = await build({
      entryPoints: entries,
      outdir: folder,
      write: false,
      format: 'iife',
      plugins,
    });
    scripts = outputFiles.map(({ text }) => text);
  }, 60_000);
  afterAll(() => rmSync(folder, { recursive: true }));

  it.each(CASES.map(([name, , expected, isIndexed], index) => ({ name, expected, isIndexed, index })))(
    'keeps the meaning of $name',
    ({ expected, isIndexed, index }) => {
      const out: unknown[] = [];
      runInNewContext(scripts[index], { out });
      expect(out).toEqual(expected);
      expect(/ of |const \[/.test(scripts[index])).toBe(!isIndexed);
    },
  );
});
