import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { convertToDhall } from './support.js';

const CASES = join(import.meta.dirname, '../../../test_data/dhall');

test.each(readdirSync(CASES))('converts %s', async (name) => {
  const { files } = await convertToDhall(readFileSync(join(CASES, name, 'input.yaml'), 'utf8'));
  // The types change with each Kubernetes release, so only their files' names are pinned.
  const isTypes = (path) => /^(kinds\/|kubernetes\.|JSON\.)/.test(path);
  const listing = files.map(({ path, content, secret }) => {
    return `==> ${path}${secret ? ' (secret)' : ''} <==\n${isTypes(path) ? '' : content}`;
  });
  await expect(listing.join('\n')).toMatchFileSnapshot(join(CASES, name, 'output.txt'));
});
