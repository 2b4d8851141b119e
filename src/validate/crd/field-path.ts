import type { Field } from '../../kubernetes/field.js';
import type { Json, JsonObject } from '../../support/json.js';
import { childOf, type Schema } from './schema.js';

const STEP = /\.([^.[\]']+)|\['((?:[^'\\]|\\['\\])*)'\]/gy;

/** Follows `.spec.name` or `.labels['a.b']`. Nothing when the text is malformed or the schema has no such field. */
export function followFieldPath(path: string, root: Schema): { names: string[]; schema: Schema } | undefined {
  const names: string[] = [];
  let schema: Schema | undefined = root;
  let read = 0;
  for (const [step, plain, bracketed = ''] of path.matchAll(STEP)) {
    const name = plain ?? bracketed.replace(/\\(.)/g, '$1');
    schema = schema && childOf(schema, name);
    names.push(name);
    read += step.length;
  }
  return schema && read === path.length ? { names, schema } : undefined;
}

/** The cursor that the names lead to, even through what is absent. It stops at a null, which has no fields. */
export function fieldAt(start: Field<Json>, names: readonly string[]): Field<Json | undefined> {
  return names.reduce<Field<Json | undefined>>(
    (at, name) => (at.value === null ? at : (at as Field<JsonObject>).entry(name)),
    start,
  );
}
