import { compileFunction } from 'node:vm';
import type { ErrorObject, ValidateFunction } from 'ajv';
import { getOrAdd } from '../../support/collections.js';
import type { JsonObject } from '../../support/json.js';
import { readPackageFile, readPackageJson } from '../../support/package-files.js';
import type { ApiSchemas, Definitions, KindEntry } from './definitions.js';
import { FORMATS } from './formats.js';

export const VALIDATOR_FOLDER = 'dist/validators';
/** The code of every definition of every version, back to back. */
export const VALIDATOR_CODE = `${VALIDATOR_FOLDER}/code.txt`;

/** What the build writes for one version. */
export interface ValidatorIndex {
  readonly kinds: ApiSchemas['kinds'];
  /** Where the code of each definition starts and ends, in bytes. */
  readonly ranges: Readonly<Record<string, readonly [number, number]>>;
}

/** The kinds of one API server, and validators that are loaded as values reach them. */
export class SchemaSet {
  readonly kinds: ReadonlyMap<string, KindEntry>;
  private readonly validators = new Map<string, ValidateFunction>();
  private loadedDefinitions: Definitions | undefined;

  constructor(
    kinds: ApiSchemas['kinds'],
    private readonly codeOf: (definition: string) => string,
    private readonly loadDefinitions: () => Definitions,
  ) {
    this.kinds = new Map(Object.entries(kinds));
  }

  /** Read on first use: an input with no null and no fault never needs them. */
  get definitions(): Definitions {
    return (this.loadedDefinitions ??= this.loadDefinitions());
  }

  readonly errorsOf = (definition: string, value: unknown): ErrorObject[] | undefined => {
    const validate = this.validators.get(definition) ?? this.load(definition);
    return validate(value) ? undefined : (validate.errors ?? []);
  };

  private load(definition: string): ValidateFunction {
    const compiled = {} as { exports: ValidateFunction };
    const run = compileFunction(this.codeOf(definition), ['module', 'formats', 'errorsOf']);
    Reflect.apply(run, undefined, [compiled, FORMATS, this.errorsOf]);
    this.validators.set(definition, compiled.exports);
    return compiled.exports;
  }
}

const bundledSets = new Map<string, SchemaSet>();
let bundledCode: Buffer | undefined;

export function bundledSchemas(version: string): SchemaSet {
  return getOrAdd(bundledSets, version, () => {
    const { kinds, ranges } = readPackageJson<ValidatorIndex>(`${VALIDATOR_FOLDER}/${version}.json`);
    return new SchemaSet(
      kinds,
      (name) => (bundledCode ??= readPackageFile(VALIDATOR_CODE)).toString('utf8', ...(ranges[name] ?? [0, 0])),
      () => readPackageJson<ApiSchemas>(`schemas/kubernetes/${version}.json`).definitions,
    );
  });
}

/** The schemas of a cluster's own OpenAPI documents. Only this loads ajv's compiler. */
export async function clusterSchemas(documents: readonly JsonObject[]): Promise<SchemaSet> {
  const [{ readOpenApi }, { definitionCompiler }] = await Promise.all([import('./openapi.js'), import('./compile.js')]);
  const { kinds, definitions } = readOpenApi(documents);
  const compile = definitionCompiler(true);
  return new SchemaSet(
    kinds,
    (name) => compile(definitions[name] ?? {}),
    () => definitions,
  );
}
