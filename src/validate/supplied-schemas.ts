import { isError, type Finding } from '../diagnostics/finding.js';
import type { Source } from '../input/source.js';
import { aliasAllowance } from '../input/limits.js';
import { readSource } from '../input/read.js';
import { tryParseYaml } from '../input/yaml.js';
import { isDefinition, type Manifest } from '../kubernetes/manifest.js';
import { isObject, type JsonObject } from '../support/json.js';
import { OptionError } from '../support/option-error.js';

export interface SuppliedSchemas {
  readonly definitions: Manifest[];
  readonly openApiDocuments: JsonObject[];
}

/** Sorts what `schemas` names into CustomResourceDefinitions and OpenAPI documents. */
export function readSuppliedSchemas(sources: readonly Source[], findings: Finding[]): SuppliedSchemas {
  const supplied: SuppliedSchemas = { definitions: [], openApiDocuments: [] };
  const aliases = aliasAllowance(sources.reduce((sum, { text }) => sum + text.length, 0));
  for (const source of sources) {
    const whole = /^[ \t]*\{|^(?:openapi|swagger):/m.test(source.text) ? tryParseYaml(source.text) : undefined;
    if (isObject(whole) && ('openapi' in whole || 'swagger' in whole)) {
      supplied.openApiDocuments.push(whole);
      continue;
    }
    const found: Finding[] = [];
    const definitions = [...readSource(source, found, aliases)].filter(isDefinition);
    const errors = found.filter(isError);
    if (definitions.length === 0 && !source.inFolder && errors.every(({ code }) => code === 'missing-type'))
      throw new OptionError(`${source.name} has no CustomResourceDefinition, and is not an OpenAPI document`);
    supplied.definitions.push(...definitions);
    findings.push(...errors);
  }
  return supplied;
}
