import type { ErrorObject } from 'ajv';
import { isError } from '../../../diagnostics/finding.js';
import { formatPath, type Path } from '../../../diagnostics/path.js';
import type { Field } from '../../../kubernetes/field.js';
import { groupBy } from '../../../support/collections.js';
import { isObject, type JsonObject } from '../../../support/json.js';
import { keysOfPointer, valueAt } from '../../../support/value-at.js';
import { listed } from '../../../support/words.js';
import type { Traced } from '../lower/traced.js';
import type { Resource } from '../resources.js';
import { relationBreaches, type Breach } from './relations.js';
import { outputValidators } from './validators.js';

/** Checks the output against the platform's published rules. */
export function checkOutput(traced: readonly Traced[]): void {
  const resources = traced.map(({ resource }) => resource);
  const breaches = [...relationBreaches(resources), ...schemaBreaches(resources)];
  if (breaches.length === 0) return;
  const byResource = groupBy(breaches, ({ resource }) => resource);
  for (const each of traced) reportBreaches(byResource.get(each.resource) ?? [], each);
}

/** What the resources have that `schemas/control-plane.json` does not allow. */
export function schemaBreaches(resources: readonly Resource[]): Breach[] {
  const validators = outputValidators();
  const breaches: Breach[] = [];
  for (const resource of resources) {
    const validate = validators[resource.kind];
    if (validate(resource)) continue;
    for (const error of validate.errors ?? []) if (error.keyword !== 'if') breaches.push(breachOf(resource, error));
  }
  return breaches;
}

/** Reports each breach at the field that it comes from, unless that field has an error already. */
export function reportBreaches(breaches: readonly Breach[], traced: Traced, refuser = 'Control Plane'): void {
  for (const { resource, path, problem } of breaches) {
    const place = sourceOf(traced, path);
    const hasError = place?.manifest.findings.some(
      (each) => isError(each) && each.place && 'path' in each.place && each.place.path.join() === place.path.join(),
    );
    const message = `${refuser} would refuse the ${resource.kind} ${resource.name}: ${formatPath(path)} ${problem}`;
    if (!hasError) place?.report('platform-rule', message);
  }
}

function breachOf(resource: Resource, { instancePath, keyword, params, message = '' }: ErrorObject): Breach {
  const path = keysOfPointer(instancePath).map((key) => (/^\d+$/.test(key) ? Number(key) : key));
  if (keyword === 'additionalProperties')
    return { resource, path: [...path, String(params.additionalProperty)], problem: 'is not a field that it has' };
  if (keyword === 'enum')
    return { resource, path, problem: `must be ${listed(params.allowedValues as string[], 'or')}` };
  if (keyword === 'pattern' && path.at(-1) === 'image')
    return {
      resource,
      path,
      problem: 'must be a lower-case repository of up to 128 characters, with an optional tag and sha256 digest',
    };
  return {
    resource,
    path,
    problem: keyword === 'not' ? 'has a value that is reserved' : message.replace('NOT', 'not'),
  };
}

/**
 * The source field that a value of a resource comes from. For `spec.containers[0].image`, it finds the container's
 * origin, and then follows the rest of the path for as long as the source has fields of the same names.
 */
function sourceOf({ resource, origin, parts }: Traced, path: Path): Field | undefined {
  for (let depth = path.length; depth >= 0; depth--) {
    const part = valueAt(resource as unknown as JsonObject, path.slice(0, depth)) as object;
    let place = depth === 0 ? origin : parts?.get(part);
    if (!place) continue;
    for (const key of path.slice(depth)) {
      if (!isObject(place.value) || !Object.hasOwn(place.value, key)) break;
      place = (place as Field<JsonObject>).entry(String(key));
    }
    return place;
  }
  return undefined;
}
