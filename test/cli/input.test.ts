import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findFiles } from '../../src/cli/files/find-files.js';
import { runCli } from '../support.js';
import { configMap, folderWith, INVALID, shell } from './support.js';

describe('finding files', () => {
  const found = (root, ...paths) =>
    findFiles(paths.map((path) => join(root, path))).map(({ name }) => name.slice(root.length + 1));
  const empty = (...names) => Object.fromEntries(names.map((name) => [name, '']));

  test('takes manifests in any letter case, at any depth', () => {
    const wanted = ['.dot.yaml', 'B.YAML', 'Kustomization', 'a.yml', 'größe 日本/c.json'];
    const unwanted = ['.git/x.yaml', 'node_modules/x.yaml', 'notes.txt', 'a.yml.bak', '._a.yml', '.#a.yml'];
    expect(found(folderWith(empty(...wanted, ...unwanted)), '.')).toEqual(wanted);
  });

  test('takes whatever is named', () => {
    expect(found(folderWith(empty('.hidden/a.yaml', 'b.txt')), '.hidden', 'b.txt')).toEqual([
      'b.txt',
      '.hidden/a.yaml',
    ]);
  });

  test('follows links, ends their loops, and takes each file once under its own name', () => {
    const root = folderWith(empty('in/z.yaml', 'elsewhere/y.yaml'));
    const links = { 'in/a.yaml': 'z.yaml', 'in/loop': '.', 'in/more': '../elsewhere', 'in/knot': 'knot' };
    for (const [link, target] of Object.entries(links)) symlinkSync(target, join(root, link));
    expect(found(root, 'in', 'in')).toEqual(['in/z.yaml', 'in/more/y.yaml']);
  });

  test('counts a file as named even when its folder is named first', () => {
    const root = folderWith(empty('a.yaml'));
    expect(findFiles([root, join(root, 'a.yaml')])).toMatchObject([{ inFolder: false }]);
  });
});

test('a link that leads nowhere is an error', async () => {
  const cwd = folderWith({ 'a.yaml': configMap('a') });
  symlinkSync('gone.yaml', join(cwd, 'b.yaml'));
  expect(await runCli(['validate', '.'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cannot read b.yaml'),
  });
});

test('other data is skipped in a folder, and an error when named', async () => {
  const cwd = folderWith({ 'a.yaml': configMap('a'), 'values.yaml': 'replicas: 1\n' });
  expect((await runCli(['validate', '.'], { cwd })).code).toBe(0);
  expect((await runCli(['validate', 'a.yaml', '-f', 'values.yaml'], { cwd })).code).toBe(1);
});

test('paths, -f and standard input add up', async () => {
  const cwd = folderWith({ 'a.yaml': configMap('a'), 'b.txt': configMap('b') });
  const { stdout } = await runCli(['validate', 'a.yaml', '-f', 'b.txt', '-f', '-'], { cwd, input: configMap('c') });
  expect(stdout).toMatch(/^3 objects/);
});

describe('encodings', () => {
  const text = `# größe 日本 😀\n${INVALID}`;
  const utf16 = () => Buffer.from(`\uFEFF${text}`, 'utf16le');

  test.each([
    ['a UTF-8 BOM', `\uFEFF${text}`],
    ['UTF-16LE', utf16()],
    ['UTF-16BE', utf16().swap16()],
    ['CRLF', text.replaceAll('\n', '\r\n')],
  ])('%s reads as plain UTF-8 does', async (_, input) => {
    const plain = await runCli(['validate'], { input: text });
    expect(plain.stdout).toContain('<stdin>:7:3: error');
    expect(await runCli(['validate'], { input })).toEqual(plain);
  });
});

describe('the size limit', () => {
  test('refuses a file, in the format that was asked for', async () => {
    const cwd = folderWith({ 'huge.yaml': '' });
    truncateSync(join(cwd, 'huge.yaml'), 256 * 2 ** 20 + 1);
    const { code, stdout } = await runCli(['validate', 'huge.yaml', '-o', 'json'], { cwd });
    expect(code).toBe(1);
    expect(JSON.parse(stdout).diagnostics).toMatchObject([
      { code: 'file-too-large', message: 'huge.yaml is larger than the limit of 256 MiB' },
    ]);
  });

  test('ends an endless stream', () => {
    expect(shell('kubeferry convert < /dev/zero')).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('256 MiB'),
    });
  });
});
