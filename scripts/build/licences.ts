import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';
import { unique } from '../../src/support/collections.js';
import { PROJECT_ROOT } from '../support/project-root.js';

/** Writes the licence of each package that has code in a bundle. */
export function writeLicences(bundles: readonly Metafile[]): void {
  const inputs = bundles.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []);
  const notices = unique(folders)
    .sort()
    .map((folder) => noticeOf(join(PROJECT_ROOT, folder)));
  const text = ['kubeferry bundles these packages.', ...notices].join(`\n\n${'-'.repeat(80)}\n\n`);
  writeFileSync(join(PROJECT_ROOT, 'dist/THIRD-PARTY-LICENSES.txt'), `${text}\n`);
}

function noticeOf(folder: string): string {
  const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Record<string, string>;
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file`);
  return [`${name} ${version}`, ...files.map((file) => readFileSync(join(folder, file), 'utf8').trim())].join('\n\n');
}
