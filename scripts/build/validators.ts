import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transform } from 'esbuild';
import { getOrAdd } from '../../src/support/collections.js';
import { readPackageJson } from '../../src/support/package-files.js';
import { definitionCompiler } from '../../src/validate/schemas/compile.js';
import type { ApiSchemas, Schema } from '../../src/validate/schemas/definitions.js';
import { VALIDATOR_CODE, VALIDATOR_FOLDER, type ValidatorIndex } from '../../src/validate/schemas/schema-set.js';
import { BUNDLED_VERSIONS } from '../../src/validate/schemas/versions.generated.js';
import { PROJECT_ROOT } from '../support/project-root.js';

/** Compiles the bundled schemas with ajv. Definitions that are alike, in one version or several, share their code. */
export async function buildValidators(): Promise<void> {
  const compile = definitionCompiler(false);
  const pieces: Buffer[] = [];
  const rangeByShape = new Map<string, Promise<[number, number]>>();
  let size = 0;
  let previous: Promise<unknown> = Promise.resolve();

  async function append(schema: Schema, turn: Promise<unknown>): Promise<[number, number]> {
    const { code } = await transform(compile(schema), { minify: true, format: 'cjs' });
    // Minifying ends in any order, and the file must not depend on it.
    await turn;
    pieces.push(Buffer.from(code));
    return [size, (size += Buffer.byteLength(code))];
  }

  mkdirSync(join(PROJECT_ROOT, VALIDATOR_FOLDER), { recursive: true });
  for (const version of BUNDLED_VERSIONS) {
    const { kinds, definitions } = readPackageJson<ApiSchemas>(`schemas/kubernetes/${version}.json`);
    const ranges = Object.entries(definitions).map(async ([name, schema]) => {
      const range = getOrAdd(rangeByShape, JSON.stringify(schema), () => (previous = append(schema, previous)));
      return [name, await range] as const;
    });
    const index: ValidatorIndex = { kinds, ranges: Object.fromEntries(await Promise.all(ranges)) };
    writeFileSync(join(PROJECT_ROOT, VALIDATOR_FOLDER, `${version}.json`), JSON.stringify(index));
  }
  writeFileSync(join(PROJECT_ROOT, VALIDATOR_CODE), Buffer.concat(pieces));
}
