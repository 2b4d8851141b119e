import type { ValidateFunction } from 'ajv';
import { readPackageJson, requirePackageFile } from '../support/package-files.js';

const CONFIG_SCHEMA = 'schemas/kubeferry.schema.json';
export const CONFIG_VALIDATOR = 'dist/validators/config.cjs';

/** The keywords that schemas/kubeferry.schema.json uses. */
export interface ConfigSchema {
  readonly $ref?: string;
  readonly type?: string | readonly string[];
  readonly properties?: Readonly<Record<string, ConfigSchema>>;
  readonly additionalProperties?: ConfigSchema | false;
  readonly items?: ConfigSchema;
  readonly definitions?: Readonly<Record<string, ConfigSchema>>;
  /** What the pattern asks for, in words. Editors show it too. */
  readonly patternErrorMessage?: string;
}

export function configSchema(): ConfigSchema {
  return readPackageJson<ConfigSchema>(CONFIG_SCHEMA);
}

/** The validator that the build compiles from the schema. */
export function configValidator(): ValidateFunction {
  return requirePackageFile(CONFIG_VALIDATOR) as ValidateFunction;
}
