import { spawnSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { BIN } from '../support.js';

/** A folder with these files, which goes when the test ends. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'kubeferry-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The text of every file in a folder, by its path there. */
export function contentsOf(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(names.sort().map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

export const modeOf = (path) => statSync(path).mode & 0o777;

/** Runs a line of bash in which `kubeferry` is the built command. */
export function shell(line, cwd) {
  const env = { ...process.env, NODE: process.execPath, BIN, CPLN_GVC: '', CPLN_ORG: '' };
  const script = `set -o pipefail; kubeferry() { "$NODE" "$BIN" "$@"; }; ${line}`;
  const { status, stdout, stderr } = spawnSync('bash', ['-c', script], {
    cwd,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  return { code: status, stdout, stderr };
}

export const configMap = (name, value = 'text') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n  key: ${value}\n`;

/** Its one fault is a number where a string is needed, at 6:3. */
export const INVALID = configMap('invalid', '8080');

/** Its one fault is a warning: a duplicate key, at 7:3. */
export const withWarning = (name = 'twice') => `${configMap(name)}  key: other\n`;
