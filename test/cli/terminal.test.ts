import { spawnSync } from 'node:child_process';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Progress } from '../../src/cli/progress.js';
import { stderr } from '../../src/cli/terminal.js';
import { runCli } from '../support.js';
import { folderWith, INVALID, shell } from './support.js';

const ESCAPE = '\x1b[';
const hasScript = spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout?.includes('util-linux');

describe.runIf(hasScript)('on a terminal', () => {
  const onTerminal = (args, variables = 'NO_COLOR=') =>
    shell(`${variables} TERM=xterm script -qec '"$NODE" "$BIN" ${args}' /dev/null`, folderWith({ 'a.yaml': INVALID }));

  test('no path shows help', () => {
    expect(onTerminal('convert')).toMatchObject({
      code: 2,
      stdout: expect.stringContaining('Usage: kubeferry convert'),
    });
  });

  test('there is colour unless it is turned off', () => {
    expect(onTerminal('validate a.yaml').stdout).toContain(ESCAPE);
    expect(onTerminal('validate a.yaml --no-color').stdout).not.toContain(ESCAPE);
    expect(onTerminal('validate a.yaml', 'NO_COLOR=1').stdout).not.toContain(ESCAPE);
  });
});

test('a pipe gets no colour', async () => {
  const { stdout } = await runCli(['validate'], { input: INVALID });
  expect(stdout).toContain('error[');
  expect(stdout).not.toContain(ESCAPE);
});

describe('progress', () => {
  afterEach(() => {
    vi.restoreAllMocks().useRealTimers().unstubAllEnvs();
  });

  function drawn(terminal) {
    const writes = [];
    vi.useFakeTimers().stubEnv('TERM', 'xterm');
    vi.spyOn(stderr, 'terminal', 'get').mockReturnValue(terminal);
    vi.spyOn(stderr, 'write').mockImplementation((text) => void writes.push(text.replace('\r\x1b[K', '')));
    const progress = new Progress(true);
    const advance = progress.step('checking', 'finishing');
    for (const [wait, done] of [
      [999, 1],
      [1, 2],
      [10, 3],
      [100, 4],
      [1, 10],
    ]) {
      vi.advanceTimersByTime(wait);
      advance(done, 10);
    }
    progress.clear();
    return writes;
  }

  test('shows after a second, and is erased', () => {
    expect(drawn({})).toEqual(['kubeferry: checking 20%', 'kubeferry: checking 40%', 'kubeferry: finishing', '']);
  });

  test('never shows in a pipe', () => expect(drawn(undefined)).toEqual([]));
});
