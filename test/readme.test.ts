import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from './cli/support.js';
import { runCli } from './support.js';

const ROOT = resolve(import.meta.dirname, '..');
const README = readFileSync(join(ROOT, 'README.md'), 'utf8');
const blocks = (language) =>
  Array.from(README.matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, 'g')), ([, text]) => text);
const commands = blocks('sh').flatMap((block) =>
  Array.from(block.matchAll(/^(?:node bin\/)?kubeferry(?:\.js)? ([^#\n]+)/gm), ([, words]) => words.trim()),
);

function clone() {
  const cwd = folderWith();
  cpSync(join(ROOT, 'test_data/shop'), join(cwd, 'test_data/shop'), { recursive: true });
  return cwd;
}

test.each(commands)('kubeferry %s', async (command) => {
  const { code, stdout, stderr } = await runCli(command.split(' '), { cwd: clone() });
  expect(code, stderr).toBe(0);
  expect(stdout + stderr).not.toBe('');
});

test('the example shows what the command gives', async () => {
  const { stdout, stderr } = await runCli(['convert', 'test_data/shop'], { cwd: ROOT });
  const [input, output] = blocks('yaml');
  expect(readFileSync(join(ROOT, 'test_data/shop/report.yaml'), 'utf8')).toContain(input);
  expect(stdout).toContain(output);
  expect(blocks('text')).toContain(stderr);
});

test('the library example runs', () => {
  const cwd = clone();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/kubeferry'));
  const script = `${blocks('js')[0]}console.log(ok, resources.length > 0, diagnostics.length > 0);`;
  const printed = execFileSync(process.execPath, ['--input-type=module', '-e', script], {
    cwd,
    encoding: 'utf8',
    env: { NO_COLOR: '1' },
  });
  expect(printed).toBe('true true true\n');
});

test.each(['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)])(
  'the links of %s lead somewhere',
  (page) => {
    const links = Array.from(
      readFileSync(join(ROOT, page), 'utf8').matchAll(/\]\((?!https?:)([\w./-]+)[#)]/g),
      ([, link]) => link,
    );
    expect(links.filter((link) => !existsSync(join(ROOT, dirname(page), link)))).toEqual([]);
  },
);
