import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { stringify } from 'yaml';

export const BIN = resolve(import.meta.dirname, '../bin/kubeferry.js');

/** A source from YAML text, or from objects. */
export function source(content, name = 'input.yaml') {
  if (typeof content === 'string') return { name, text: content };
  const documents = [content].flat(Infinity);
  const options = { version: '1.1', aliasDuplicateObjects: false, lineWidth: 0 } as const;
  return { name, text: documents.map((document) => stringify(document, options)).join('---\n') };
}

/** Runs the built command. */
export function runCli(args, { cwd = undefined, input = '', env = {} } = {}) {
  return new Promise<{ code: number | null; stdout: string; stderr: string }>((done, fail) => {
    const child = spawn(process.execPath, [BIN, ...args], {
      cwd,
      env: { ...process.env, CPLN_GVC: '', CPLN_ORG: '', FORCE_COLOR: undefined, ...env },
    });
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
    child.on('error', fail).on('close', (code) => done({ code, ...output }));
    child.stdin.on('error', () => {}).end(input);
  });
}

/** Property tests are seeded and quick. `PROPERTY_RUNS` and `PROPERTY_SEED` make them search longer, or elsewhere. */
export const PROPERTY_SETTINGS = {
  seed: Number(process.env.PROPERTY_SEED ?? 1),
  numRuns: Number(process.env.PROPERTY_RUNS ?? 200),
};

/** The settings for a property whose runs are slower or faster than most: it gets `share` times as many. */
export function scaledSettings(share) {
  return { ...PROPERTY_SETTINGS, numRuns: Math.ceil(share * PROPERTY_SETTINGS.numRuns) };
}
