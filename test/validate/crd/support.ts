import { formatPath } from '../../../src/diagnostics/path.js';
import { validate } from '../../../src/validate/validate.js';
import { source } from '../../support.js';

export const STRING = { type: 'string' };
export const INTEGER = { type: 'integer' };
export const PRESERVE = { 'x-kubernetes-preserve-unknown-fields': true };

export const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
export const list = (items, more = {}) => ({ type: 'array', items, ...more });
export const map = (values, more = {}) => ({ type: 'object', additionalProperties: values, ...more });
export const withRule = (schema, rule, more = {}) => ({ ...schema, 'x-kubernetes-validations': [{ rule, ...more }] });

/** The definition of a Widget whose `spec` has this schema. */
export function definition(schema, { version = {}, spec = {}, root = {} } = {}) {
  const openAPIV3Schema = object({ spec: schema }, root);
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'widgets.example.com' },
    spec: {
      group: 'example.com',
      scope: 'Namespaced',
      names: { plural: 'widgets', kind: 'Widget' },
      versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema }, ...version }],
      ...spec,
    },
  };
}

export function widget(spec, more = {}) {
  return { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'one' }, spec, ...more };
}

export function json(objects) {
  return source(
    [objects]
      .flat()
      .map((each) => JSON.stringify(each))
      .join('\n'),
    'input.json',
  );
}

export async function findingsOf(objects, options = {}) {
  return (await validate([json(objects)], options)).findings;
}

/** Each finding as `code path`, with the way to the schema of `spec` shortened to `~`. */
export async function faults(objects, options = {}) {
  return (await findingsOf(objects, options)).map(({ code, place }) =>
    `${code} ${formatPath(place.path)}`.replace('spec.versions[0].schema.openAPIV3Schema.properties.spec', '~').trim(),
  );
}
