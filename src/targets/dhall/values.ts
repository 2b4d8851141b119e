import type { Json, JsonObject } from '../../support/json.js';
import { apply, completion, list, record, text, type Entry, type Expression } from './syntax/expression.js';
import { canBeLabel, label } from './syntax/labels.js';
import { quotedText } from './syntax/text.js';
import { typeExpression, type Scope } from './types/declarations.js';
import type { Collection, DhallType, RecordField, RecordType, Slot } from './types/model.js';
import { isWhole } from './types/widen.js';

/** Gives what to write in place of a map's value, if that belongs in another file. */
export type MoveValue = (map: JsonObject, key: string, slot: Slot) => Expression | undefined;

export interface ValueScope extends Scope {
  readonly move?: MoveValue;
}

const JSON_ITEM: Slot = { type: 'JSON', optional: false };
const JSON_LIST: Collection = { form: 'list', item: JSON_ITEM };
const JSON_MAP: Collection = { form: 'map', item: JSON_ITEM };

function natural(value: number | bigint): string {
  return Number.isSafeInteger(value) ? String(value) : String(BigInt(value));
}

function integer(value: number | bigint): string {
  return value < 0 ? natural(value) : `+${natural(value)}`;
}

function double(value: number): string {
  const digits = String(value);
  return /[.e]/.test(digits) ? digits : `${digits}.0`;
}

function jsonExpression(value: Json, scope: ValueScope): Expression {
  const json = scope.json();
  if (value === null) return `${json}.null`;
  if (typeof value === 'string') return apply(`${json}.string`, text(value));
  if (typeof value === 'boolean') return apply(`${json}.bool`, valueExpression('Bool', value, scope));
  if (isWhole(value))
    return value < 0 ? apply(`${json}.integer`, integer(value)) : apply(`${json}.natural`, natural(value));
  if (typeof value === 'number') return apply(`${json}.double`, double(value));
  if (Array.isArray(value)) return apply(`${json}.array`, valueExpression(JSON_LIST, value, scope));
  return apply(`${json}.object`, valueExpression(JSON_MAP, value, scope));
}

function recordExpression(type: RecordType, value: JsonObject, scope: ValueScope): Expression {
  const entries: Entry[] = [];
  for (const key in value) {
    const field = type.fields.get(key) as RecordField;
    if (field.fixed === undefined) entries.push([field.label, slotValue(field, value[key] as Json, scope)]);
  }
  return completion(scope.types() + type.name, entries);
}

function mapExpression(type: Collection, map: JsonObject, scope: ValueScope): Expression {
  const keys = Object.keys(map);
  const valueAt = (key: string): Expression =>
    scope.move?.(map, key, type.item) ?? slotValue(type.item, map[key] as Json, scope);
  if (keys.length > 0 && keys.every(canBeLabel))
    return apply('toMap', record(keys.map((key) => [label(key), valueAt(key)])));
  const entries = keys.map((key) =>
    record([
      ['mapKey', quotedText(key)],
      ['mapValue', valueAt(key)],
    ]),
  );
  return list(entries, () => typeExpression(type, scope));
}

function valueExpression(type: DhallType, value: Json, scope: ValueScope): Expression {
  switch (type) {
    case 'Text':
      return text(value as string);
    case 'Quantity':
      return quotedText((value as string | number).toString());
    case 'Bool':
      return value ? 'True' : 'False';
    case 'Natural':
      return natural(value as number);
    case 'Integer':
      return integer(value as number);
    case 'Double':
      return double(value as number);
    case 'NatOrString':
    case 'IntOrString': {
      const union = scope.types() + type;
      if (typeof value === 'string') return apply(`${union}.String`, text(value));
      if (type === 'NatOrString') return apply(`${union}.Nat`, natural(value as number));
      return apply(`${union}.Int`, integer(value as number));
    }
    case 'JSON':
      return jsonExpression(value, scope);
  }
  if (type.form === 'record') return recordExpression(type, value as JsonObject, scope);
  if (type.form === 'map') return mapExpression(type, value as JsonObject, scope);
  const items = (value as Json[]).map((item) => slotValue(type.item, item, scope));
  return list(items, () => typeExpression(type, scope));
}

/** A value as Dhall. The slot must have been widened to hold it. */
export function slotValue({ type, optional }: Slot, value: Json, scope: ValueScope): Expression {
  if (!optional) return valueExpression(type, value, scope);
  if (value === null) return apply('None', typeExpression(type, scope));
  return apply('Some', valueExpression(type, value, scope));
}
