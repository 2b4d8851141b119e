import { readFileSync } from 'node:fs';

/**
 * Reads a file that ships with the package, given its path from the package's root. This module and both bundles
 * (`dist/cli`, `dist/library`) stand two folders below that root.
 */
export function readPackageFile(path: string): Buffer {
  return readFileSync(new URL(`../../${path}`, import.meta.url));
}

export function readPackageJson<T>(path: string): T {
  return JSON.parse(readPackageFile(path).toString()) as T;
}
