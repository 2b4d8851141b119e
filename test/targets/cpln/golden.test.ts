import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../../support.js';
import { FIXTURES, flagsOf } from './support.js';

test.each(FIXTURES)('converts $name', async ({ folder }) => {
  const { code, stdout, stderr } = await runCli(['convert', 'input.yaml', '-v', ...flagsOf(folder)], { cwd: folder });
  await expect(stdout).toMatchFileSnapshot(join(folder, 'output.yaml'));
  await expect(stderr).toMatchFileSnapshot(join(folder, 'diagnostics.txt'));
  expect(code).toBe(0);
});
