import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Where a file that ships with the package is, given its path from the package's root. This module and both bundles
 * (`dist/cli`, `dist/library`) stand two folders below that root.
 */
export function packagePath(path: string): string {
  return join(import.meta.dirname, '../..', path);
}

export function readPackageFile(path: string): Buffer {
  return readFileSync(packagePath(path));
}

/** Loads a CommonJS module that the build has written. Importing `node:module` would slow the runs that need none. */
export function requirePackageFile(path: string): unknown {
  return process.getBuiltinModule('node:module').createRequire(import.meta.url)(packagePath(path));
}

export function readPackageJson<T>(path: string): T {
  return JSON.parse(readFileSync(packagePath(path), 'utf8')) as T;
}
