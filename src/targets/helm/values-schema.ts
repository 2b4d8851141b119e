import type { Json, JsonObject } from '../../support/json.js';
import type { Chart } from './chart.js';
import { CLAIM_TEMPLATES_KEY, CLAIM_VALUES, CONTAINER_VALUES, CREATE_NAMESPACE, INGRESS_HOST } from './value-table.js';
import { POD_VALUES, SECTIONS, WORKLOAD_VALUES, type ValueRow } from './value-table.js';

function propertiesOf(rows: readonly ValueRow[]): JsonObject {
  return Object.fromEntries(rows.map(({ key, type, about }) => [key, { description: about, ...type.schema }]));
}

function objectOf(rows: readonly ValueRow[]): JsonObject {
  return { type: 'object', properties: propertiesOf(rows) };
}

function definition(name: string): JsonObject {
  return { $ref: `#/definitions/${name}` };
}

/** All that may stand under an object's key. It is open, since users add values for templates of their own. */
function componentSchema(): JsonObject {
  const properties = propertiesOf([...[...WORKLOAD_VALUES.values()].flat(), ...POD_VALUES]);
  properties[CLAIM_TEMPLATES_KEY] = { type: 'object', additionalProperties: objectOf(CLAIM_VALUES) };
  for (const [kind, { key, rows, isFlat }] of SECTIONS) {
    const hosts = kind === 'Ingress' && { patternProperties: { '^host$|Host\\d*$': INGRESS_HOST.type.schema } };
    Object.assign(properties, isFlat ? propertiesOf(rows) : { [key]: { ...objectOf(rows), ...hosts } });
  }
  return { allOf: [definition('container')], properties };
}

export function valuesSchema({ name, containerKeys, values }: Chart): string {
  const properties: Record<string, Json> = {};
  if (values.has('namespace')) properties.namespace = objectOf([CREATE_NAMESPACE]);
  for (const [key, containers] of containerKeys) {
    if (!values.has(key)) continue;
    const own = Object.fromEntries(containers.map((container) => [container, definition('container')]));
    properties[key] =
      containers.length === 0 ? definition('component') : { allOf: [definition('component')], properties: own };
  }
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: `Values of the ${name} chart`,
    type: 'object',
    properties,
    definitions: { component: componentSchema(), container: objectOf(CONTAINER_VALUES) },
  };
  return `${JSON.stringify(schema, null, 2)}\n`;
}
