import { isObject, type Json, type JsonObject } from '../../../support/json.js';
import { canBeLabel, label } from '../syntax/labels.js';
import type { DhallType, RecordType, Scalar, Slot } from './model.js';

export function isWhole(value: Json): value is number | bigint {
  return typeof value === 'bigint' || Number.isInteger(value);
}

function holds(type: Scalar, value: Json): boolean {
  switch (type) {
    case 'Text':
      return typeof value === 'string';
    case 'Quantity':
      return typeof value === 'string' || typeof value === 'number' || typeof value === 'bigint';
    case 'Bool':
      return typeof value === 'boolean';
    case 'Natural':
      return isWhole(value) && value >= 0;
    case 'Integer':
      return isWhole(value);
    case 'Double':
      return typeof value === 'number';
    case 'NatOrString':
      return typeof value === 'string' || holds('Natural', value);
    case 'IntOrString':
      return typeof value === 'string' || isWhole(value);
    case 'JSON':
      return true;
  }
}

function widenRecord(type: RecordType, value: JsonObject): DhallType {
  for (const key in value) {
    let field = type.fields.get(key);
    if (!field) {
      if (!canBeLabel(key)) return 'JSON';
      type.fields.set(key, (field = { label: label(key), type: 'JSON', optional: true }));
    }
    widen(field, value[key] as Json);
  }
  for (const key of type.required) {
    if (Object.hasOwn(value, key)) continue;
    type.required.delete(key);
    (type.fields.get(key) as Slot).optional = true;
  }
  return type;
}

function widened(type: DhallType, value: Json): DhallType {
  if (typeof type === 'string') {
    if (holds(type, value)) return type;
    const signed = type === 'Natural' ? 'Integer' : type === 'NatOrString' ? 'IntOrString' : 'JSON';
    return holds(signed, value) ? signed : 'JSON';
  }
  if (type.form === 'record') return isObject(value) ? widenRecord(type, value) : 'JSON';
  const items = type.form === 'map' ? isObject(value) && Object.values(value) : Array.isArray(value) && value;
  if (!items) return 'JSON';
  for (const item of items) widen(type.item, item);
  return type;
}

/**
 * Makes room in a slot for a value that its schema did not foresee: a negative number, a field that the schema lacks
 * or wrongly requires, a null in a list. A slot only ever grows, so it still holds every earlier value.
 */
export function widen(slot: Slot, value: Json): void {
  if (value !== null) slot.type = widened(slot.type, value);
  else if (slot.type !== 'JSON') slot.optional = true;
}
