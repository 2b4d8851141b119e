import type { Field } from '../../../kubernetes/field.js';
import { quoted } from '../../../support/words.js';
import { distinct, ifSet } from '../../rules/checks.js';
import type { Schema } from '../schema.js';

const LIST_TYPE = 'x-kubernetes-list-type';
const MAP_KEYS = 'x-kubernetes-list-map-keys';
const MAP_TYPE = 'x-kubernetes-map-type';

function refuse(field: Field<unknown>, message: string): void {
  field.report('invalid-list-type', message);
}

function checkSetItems(items: Field<Schema>): void {
  const { type, [LIST_TYPE]: listType = 'atomic', [MAP_TYPE]: mapType } = items.value;
  if (type === 'array' && listType !== 'atomic') refuse(items.at(LIST_TYPE), 'a list inside a set must be atomic');
  if (type !== 'object' || mapType === 'atomic') return;
  items.at(MAP_TYPE).report('non-atomic-set-item', `the objects of a set must have "${MAP_TYPE}: atomic"`, {
    cure: { action: 'set', path: items.path, key: MAP_TYPE, value: 'atomic' },
  });
}

function checkMapKeys(list: Field<Schema>, items: Field<Schema>): void {
  if (items.value.type !== 'object') return refuse(items.at('type'), 'the items of a list of type map must be objects');
  distinct(list, MAP_KEYS);
  const required = new Set(items.value.required);
  for (const key of list.at(MAP_KEYS).items()) {
    const property = items.at('properties').entry(key.value);
    const subject = `the key ${quoted(key.value)}`;
    if (!property.isSet()) {
      refuse(key, `${subject} is not a property of the items`);
      continue;
    }
    const { type, nullable } = property.value;
    if (type === 'array' || type === 'object') refuse(property.at('type'), `${subject} must be a scalar`);
    if (nullable) refuse(property.at('nullable'), `${subject} must not be nullable`);
    if (property.value.default === undefined && !required.has(key.value))
      refuse(property, `${subject} must be required or have a default`);
  }
}

export function checkListTypes(field: Field<Schema>): void {
  const { type, [LIST_TYPE]: listType, [MAP_TYPE]: mapType, [MAP_KEYS]: keys = [] } = field.value;
  ifSet(field, MAP_TYPE, ['atomic', 'granular']);
  ifSet(field, LIST_TYPE, ['atomic', 'set', 'map']);
  if (mapType !== undefined && type !== 'object') refuse(field.at('type'), `only an object may have "${MAP_TYPE}"`);
  if (listType !== undefined && type !== 'array') refuse(field.at('type'), `only an array may have "${LIST_TYPE}"`);
  if (keys.length > 0 && listType !== 'map') refuse(field.at(LIST_TYPE), `"${MAP_KEYS}" needs "${LIST_TYPE}: map"`);
  if (keys.length === 0 && listType === 'map') refuse(field.at(MAP_KEYS), `a list of type map needs "${MAP_KEYS}"`);
  if (listType !== 'set' && listType !== 'map') return;
  const items = field.at('items');
  if (!items.isSet()) return;
  if (items.value.nullable)
    refuse(items.at('nullable'), `the items of a list of type ${listType} must not be nullable`);
  if (listType === 'set') checkSetItems(items);
  else checkMapKeys(field, items);
}
