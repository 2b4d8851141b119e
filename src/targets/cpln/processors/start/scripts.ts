import { posix } from 'node:path';
import { addTo } from '../../../../support/collections.js';
import { shellWord } from '../../../../support/shell.js';
import { listed } from '../../../../support/words.js';
import type { Place } from '../../model.js';
import type { ConfigFile } from '../pod/volumes.js';
import { scriptIndexOf } from './shells.js';

/** Programs that run the word after them. */
const RUNNER = /^(?:--|(?:\S*\/)?(?:tini|dumb-init|env|nohup))$/;
/** A path where a shell line has the name of a command. */
const CALL =
  /(?<=(?:^|[\n;&|(`!]|\b(?:exec|if|then|else|do|until|while))[ \t]{0,80})(["']?)(\.{0,2}\/[\w./-]+)\1(?![^\s;&|)`])/g;

/** Mounted files are not executable on Control Plane, so each call of one is given its interpreter. */
export class Scripts {
  private readonly run = new Set<ConfigFile>();

  constructor(
    private readonly files: ReadonlyMap<string, ConfigFile>,
    private readonly workingDir = '/',
  ) {}

  runnable(words: readonly string[]): string[] {
    if (this.files.size === 0) return [...words];
    const scriptIndex = scriptIndexOf(words);
    return words.flatMap((word, index) => {
      if (index === scriptIndex)
        return word.replace(CALL, (call, _quote, path: string) =>
          [...this.interpreterOf(path).map(shellWord), call].join(' '),
        );
      if (index === 0 || RUNNER.test(words[index - 1] ?? '')) return [...this.interpreterOf(word), word];
      // As in `sh /scripts/start.sh`, which needs no such right.
      const file = this.files.get(word);
      if (file) this.run.add(file);
      return word;
    });
  }

  /** Warns of scripts that other scripts call, and of volumes of scripts for which no call was seen at all. */
  reportUnrun(): void {
    const unrun = new Map<Place, string[]>();
    const called = new Set(
      [...this.run].flatMap(({ content }) => Array.from(String(content).matchAll(CALL), (match) => match[2])),
    );
    const inUse = new Set([...this.run].map(({ place }) => place));
    for (const [path, file] of this.files)
      if (file.executableBy && (called.has(path) || (!inUse.has(file.place) && isProgram(file))))
        addTo(unrun, file.executableBy, path);
    for (const [mode, paths] of unrun)
      mode.drop('not-executable', 'mounted files are not executable', { detail: listed(paths, 'and', 4) });
  }

  private interpreterOf(word: string): string[] {
    const file = word.includes('/') ? this.files.get(posix.resolve('/', this.workingDir, word)) : undefined;
    if (typeof file?.content !== 'string') return [];
    this.run.add(file);
    const line = /^#![ \t]*(\/[\w./-]+(?:[ \t]+[\w./-]+){0,3})[ \t]*\r?(?:\n|$)/.exec(file.content)?.[1];
    return line?.split(/[ \t]+/) ?? ['/bin/sh'];
  }
}

function isProgram({ content }: ConfigFile): boolean {
  return typeof content === 'string' ? content.startsWith('#!') : content.subarray(1, 4).toString() === 'ELF';
}
