import { chmodSync, lstatSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support.js';
import { configMap, contentsOf, folderWith, INVALID, modeOf } from './support.js';

const FIXED = configMap('invalid', '"8080"');

test('a plain run says what --fix could do', async () => {
  expect((await runCli(['validate'], { input: INVALID })).stdout).toContain('--fix can mend 1 of these');
});

test('--fix reports what remains, and a second run changes nothing', async () => {
  const cwd = folderWith({ 'a.yaml': `${INVALID}colour: red\n`, 'b.yaml': configMap('b') });
  const first = await runCli(['validate', '.', '--fix', '-o', 'json'], { cwd });
  expect(first).toMatchObject({ code: 1, stderr: '--fix changed 1 file\n' });
  expect(JSON.parse(first.stdout).diagnostics).toMatchObject([{ code: 'unknown-field' }]);
  expect((await runCli(['validate', '.', '--fix'], { cwd })).stdout).toContain('--fix changed 0 files');
  expect(contentsOf(cwd)).toEqual({ 'a.yaml': `${FIXED}colour: red\n`, 'b.yaml': configMap('b') });
});

test('--fix mends every copy of an object', async () => {
  const cwd = folderWith({ 'a.yaml': INVALID, 'b.yaml': INVALID });
  expect((await runCli(['validate', '.', '--fix'], { cwd })).code).toBe(0);
  expect(contentsOf(cwd)).toEqual({ 'a.yaml': FIXED, 'b.yaml': FIXED });
});

test('--fix keeps the mode and a link', async () => {
  const cwd = folderWith({ 'real/a.yaml': INVALID });
  chmodSync(join(cwd, 'real/a.yaml'), 0o640);
  symlinkSync('real/a.yaml', join(cwd, 'link.yaml'));
  expect((await runCli(['validate', 'link.yaml', '--fix'], { cwd })).code).toBe(0);
  expect(lstatSync(join(cwd, 'link.yaml')).isSymbolicLink()).toBe(true);
  expect(contentsOf(join(cwd, 'real'))).toEqual({ 'a.yaml': FIXED });
  expect(modeOf(join(cwd, 'real/a.yaml'))).toBe(0o640);
});

test.each([
  ['a UTF-8 BOM', (text) => Buffer.from(`\uFEFF# größe\n${text}`)],
  ['UTF-16LE and CRLF', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['UTF-16BE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
])('--fix keeps %s', async (_, encode) => {
  const cwd = folderWith({ 'a.yaml': encode(INVALID) });
  await runCli(['validate', 'a.yaml', '--fix'], { cwd });
  expect(readFileSync(join(cwd, 'a.yaml'))).toEqual(encode(FIXED));
});

test('--fix changes no file when one has bytes that it would lose', async () => {
  const latin1 = Buffer.from(`# größe\n${configMap('b', '1')}`, 'latin1');
  const cwd = folderWith({ 'a.yaml': INVALID, 'b.yaml': latin1 });
  expect(await runCli(['validate', '.', '--fix'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cannot fix b.yaml'),
  });
  expect([contentsOf(cwd)['a.yaml'], readFileSync(join(cwd, 'b.yaml'))]).toEqual([INVALID, latin1]);
});

test('--dry-run shows the diff and changes nothing', async () => {
  const files = { 'a.yaml': `${configMap('first')}---\n${INVALID}` };
  const cwd = folderWith(files);
  const { code, stdout } = await runCli(['validate', 'a.yaml', '--fix', '--dry-run'], { cwd });
  expect(code).toBe(1);
  expect(stdout).toContain(
    '--- a.yaml\n+++ a.yaml\n@@ -10,4 +10,4 @@\n metadata:\n   name: invalid\n data:\n-  key: 8080\n+  key: "8080"\n',
  );
  expect(contentsOf(cwd)).toEqual(files);
});

test.each([
  'apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData:\n  user: hunter2\n  pin: 987654\n',
  'apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {user: hunter2, pin: 987654}\n',
  '{"apiVersion":"v1","kind":"Secret","metadata":{"name":"a"},"stringData":{"user":"hunter2","pin":987654}}',
  `${configMap('a', 'x')}  password: 987654\n`,
])('--dry-run shows no secret value of %j', async (input) => {
  const { stdout, stderr } = await runCli(['validate', '--fix', '--dry-run'], { input });
  expect(stdout).toContain('@@');
  expect(stdout + stderr).not.toMatch(/hunter2|987654/);
});
