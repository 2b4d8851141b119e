import { createRequire } from 'node:module';
import { packagePath } from '../../support/package-files.js';
import type { ValidatorFactory } from './schema-set.js';

/** The validators that the build compiled. The CLI's bundle takes them in instead, so that its code cache has them. */
export function precompiled(): ValidatorFactory[] {
  return createRequire(import.meta.url)(packagePath('dist/validators/code.cjs')) as ValidatorFactory[];
}
