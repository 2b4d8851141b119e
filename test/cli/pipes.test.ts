import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { configMap, folderWith, shell, withWarning } from './support.js';

/** Its JSON result is many times what a pipe holds. */
const many = () =>
  folderWith({ 'many.yaml': Array.from({ length: 1500 }, (_, index) => withWarning(`map-${index}`)).join('---\n') });

/** Opening Node's streams first leaves the pipes non-blocking, as a parent that shares them can. */
const NON_BLOCKING = `"$NODE" --import 'data:text/javascript,process.stdin;process.stdout' "$BIN"`;

test('a closed pipe ends quietly', () => {
  expect(shell('kubeferry validate many.yaml -o json | head -n 1', many())).toEqual({
    code: 0,
    stdout: '{\n',
    stderr: '',
  });
});

test.each(['kubeferry', NON_BLOCKING])('a slow reader gets everything from %s', (command) => {
  const { stdout } = shell(`${command} validate many.yaml -o json | { head -c 1; sleep 0.2; cat; }`, many());
  expect(JSON.parse(stdout).diagnostics).toHaveLength(1500);
});

test.each(['kubeferry', NON_BLOCKING])('%s waits for a slow writer', (command) => {
  const cwd = folderWith({ 'a.yaml': configMap('a'), 'b.yaml': `---\n${configMap('b')}` });
  expect(shell(`{ cat a.yaml; sleep 0.4; cat b.yaml; } | ${command} validate`, cwd).stdout).toMatch(/^2 objects/);
});

test('a path may be a pipe', () => {
  expect(shell('kubeferry validate <(cat a.yaml)', folderWith({ 'a.yaml': configMap('a') })).stdout).toMatch(
    /^1 object/,
  );
});

test.runIf(existsSync('/dev/full'))('a full disk behind standard output fails the run', () => {
  expect(shell('kubeferry validate many.yaml > /dev/full', many())).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cannot write standard output: no space left on device'),
  });
});
