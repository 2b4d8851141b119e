import { describe, expect, test } from 'vitest';
import { CATALOGUE } from '../../src/diagnostics/catalogue/index.js';
import { runCli } from '../support.js';
import { configMap, folderWith, INVALID, withWarning } from './support.js';

describe('help', () => {
  test.each([[[]], [['convert']], [['validate']], [['explain']]])('has examples for %j', async (command) => {
    const { code, stdout } = await runCli([...command, '--help']);
    expect(code).toBe(0);
    expect(stdout).toContain(`\n  kubeferry ${command.join('')}`);
  });

  test('is an error without a command', async () => {
    expect(await runCli([])).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('Usage:') });
  });

  test('--version prints the version alone', async () => {
    expect((await runCli(['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  });
});

test.each([
  ['convrt', 'Did you mean convert?'],
  ['validate --stirct', 'Did you mean --strict?'],
  ['validate -o yaml', 'Allowed choices are text, json'],
  ['validate -q -v', 'cannot be used with'],
  ['validate --ignore duplicate-kye', 'did you mean duplicate-key?'],
  ['validate --kubernetes-version 1.2', '1.34'],
  ['validate --report out.txt', '.json, .sarif, .xml or .md'],
  ['validate --dry-run', '--dry-run goes with --fix'],
  ['validate --fix', 'cannot take standard input'],
  ['validate missing.yaml', 'cannot read missing.yaml: no such file or directory'],
  ['validate - --schema missing', 'cannot read missing'],
  ['convert --to helm', '--out-dir'],
  ['convert -o names --out-dir out', 'does not go with --out-dir'],
  ['explain constructor', 'unknown code "constructor"'],
  ['explain unknown-feild', 'did you mean unknown-field?'],
])('%s is wrong usage', async (line, message) => {
  const result = await runCli(line.split(' '), { cwd: folderWith(), input: configMap('a') });
  expect(result).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

describe.each(['validate', 'convert'])('the exit status of %s', (command) => {
  test.each([
    ['a valid object', configMap('a'), [], 0],
    ['a warning', withWarning(), [], 0],
    ['a warning under --strict', withWarning(), ['--strict'], 1],
    ['an error', INVALID, [], 1],
    ['an error that --ignore names', INVALID, ['--ignore', 'wrong-type'], 1],
    ['an error in a skipped kind', INVALID, ['--skip', 'Secret,ConfigMap'], 0],
    ['no object', '# nothing\n', [], 1],
  ])('for %s', async (_, input, flags, code) => {
    expect((await runCli([command, ...flags], { input })).code).toBe(code);
  });
});

describe('verbosity', () => {
  const files = { 'a.yaml': withWarning(), 'values.yaml': 'replicas: 1\n' };
  const shown = async (...flags) => (await runCli(['validate', '.', ...flags], { cwd: folderWith(files) })).stdout;

  test('warnings show by default, and notes are counted', async () => {
    const text = await shown();
    expect(text).toContain('a.yaml:7:3: warning[duplicate-key]');
    expect(text).not.toContain('note[');
    expect(text).toMatch(
      /1 object checked against Kubernetes 1\.\d+: 0 errors, 1 warning, 1 note \(-v shows notes\)\n$/,
    );
  });

  test('-v shows notes', async () => expect(await shown('-v')).toContain('note[file-skipped]'));
  test('-q shows nothing without an error', async () => expect(await shown('-q')).toBe(''));
  test('-q still says why --strict failed', async () =>
    expect(await shown('-q', '--strict')).toMatch(/^failed: --strict/));
  test('--ignore lets --strict pass', async () =>
    expect(await shown('-q', '--strict', '--ignore', 'duplicate-key')).toBe(''));
});

describe('explain', () => {
  test("gives a code's meaning and remedy", async () => {
    const text = (await runCli(['explain', 'duplicate-key'])).stdout.replace(/\s+/g, ' ');
    expect(text).toContain(CATALOGUE['duplicate-key'].meaning);
    expect(text).toContain(CATALOGUE['duplicate-key'].remedy);
  });

  test('lists every code', async () => {
    const { stdout } = await runCli(['explain']);
    expect(stdout.match(/(?<=^ {2})\S+/gm).sort()).toEqual(Object.keys(CATALOGUE).sort());
  });
});
