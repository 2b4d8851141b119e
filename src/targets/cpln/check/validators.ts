import type { ValidateFunction } from 'ajv';
import { requirePackageFile } from '../../../support/package-files.js';
import type { Resource } from '../resources.js';

export const OUTPUT_VALIDATORS = 'dist/validators/control-plane.cjs';

type Validators = Record<Resource['kind'], ValidateFunction>;

/** Only the CLI's bundle has it: see `scripts/build/inlined-validators.js`. */
declare const INLINED_VALIDATORS: { controlPlane(): Validators } | undefined;

/** What the build compiles from `schemas/control-plane.json`. */
export function outputValidators(): Validators {
  if (typeof INLINED_VALIDATORS !== 'undefined') return INLINED_VALIDATORS.controlPlane();
  return requirePackageFile(OUTPUT_VALIDATORS) as Validators;
}
