import { getSystemErrorMap } from 'node:util';
import type { FILE_CODES } from '../../diagnostics/catalogue/files.js';

/** What stops a run outside the pipeline. It is shown and reported as a diagnostic. */
export class FileError extends Error {
  constructor(
    readonly code: keyof typeof FILE_CODES,
    message: string,
  ) {
    super(message);
  }
}

/** `ENOENT` and the like. */
export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/** Does something to a file, and turns the system's error into one that names the file and the cause. */
export function attempt<T>(verb: 'read' | 'write', name: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const { errno } = error as NodeJS.ErrnoException;
    if (errno === undefined) throw error;
    const cause = getSystemErrorMap().get(errno)?.[1] ?? errorCode(error);
    throw new FileError('unusable-path', `cannot ${verb} ${name === '' ? '""' : name}: ${cause}`);
  }
}
