import { posix } from 'node:path';
import { PRIVATE_FILE } from '../knowledge/folders.js';
import { escapeReferences } from './expansion.js';
import type { MountedFile } from './volumes.js';

/** The files that a container has mounted, as its commands name them. */
export class MountedFiles {
  constructor(
    readonly byPath: ReadonlyMap<string, MountedFile>,
    private readonly workingDir = '/',
  ) {}

  /** A word without a slash is looked up in PATH, so it names no mounted file. */
  at(path: string): MountedFile | undefined {
    return path.includes('/') ? this.byPath.get(posix.resolve('/', this.workingDir, path)) : undefined;
  }

  /** The interpreter of the file at a path, as words of a container's command. */
  interpreterOf(path: string): string[] {
    const file = this.at(path);
    return file ? interpreterOf(file).map(escapeReferences) : [];
  }
}

/** The words that run an executable script, from its first line: `/bin/bash -e`. None for any other file. */
export function interpreterOf({ content, executableBy }: MountedFile): string[] {
  if (!executableBy || typeof content !== 'string') return [];
  const line = /^#![ \t]*(\/.*)/.exec(content)?.[1] ?? '/bin/sh';
  return line.trim().split(/[ \t]+/);
}

/** Whether a file is a script with `#!`, or a Linux binary. */
export function isProgram({ content }: MountedFile): boolean {
  return typeof content === 'string' ? content.startsWith('#!') : content.subarray(1, 4).toString() === 'ELF';
}

/** The mounted files that some program refuses unless they are private, such as `~/.ssh/id_ed25519`. */
export function findPrivateFiles({ byPath }: MountedFiles): [string, MountedFile][] {
  return [...byPath].filter(([path, { privateBy }]) => privateBy && PRIVATE_FILE.test(path));
}
