import type { Json, JsonObject } from '../../support/json.js';
import { jsonExpression } from './json-values.js';
import { apply, completion, list, text, type Entry, type Expression } from './syntax/expression.js';
import { bool, double, integer, mapLiteral, natural } from './syntax/literals.js';
import { quotedText } from './syntax/text.js';
import { typeExpression, type Scope } from './types/declarations.js';
import type { Collection, DhallType, RecordField, RecordType, Slot } from './types/model.js';

/** Gives what to write in place of a map's value, if that belongs in another file. */
export type MoveValue = (map: JsonObject, key: string, slot: Slot) => Expression | undefined;

export interface ValueScope extends Scope {
  readonly move?: MoveValue;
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
  return mapLiteral(
    Object.keys(map),
    (key) => scope.move?.(map, key, type.item) ?? slotValue(type.item, map[key] as Json, scope),
    () => typeExpression(type, scope),
  );
}

function valueExpression(type: DhallType, value: Json, scope: ValueScope): Expression {
  switch (type) {
    case 'Text':
      return text(value as string);
    case 'Quantity':
      return quotedText((value as string | number).toString());
    case 'Bool':
      return bool(value as boolean);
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
