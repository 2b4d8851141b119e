import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../../support.js';
import { FIXTURES } from './support.js';

test.each(FIXTURES)('converts $name', async ({ folder }) => {
  const flagsFile = join(folder, 'flags.txt');
  const flags = existsSync(flagsFile) ? readFileSync(flagsFile, 'utf8').trim().split(/\s+/) : [];
  const { code, stdout, stderr } = await runCli(['convert', 'input.yaml', '-v', ...flags], { cwd: folder });
  await expect(stdout).toMatchFileSnapshot(join(folder, 'output.yaml'));
  await expect(stderr).toMatchFileSnapshot(join(folder, 'diagnostics.txt'));
  expect(code).toBe(0);
});
