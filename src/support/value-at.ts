import { own, type Json, type JsonObject } from './json.js';

/** What lies at the end of a path of keys and indexes, if anything does. */
export function valueAt(root: Json, path: readonly (string | number)[]): Json | undefined {
  let value: Json | undefined = root;
  for (const key of path) {
    if (typeof value !== 'object' || value === null) return undefined;
    value = own(value as JsonObject, String(key));
  }
  return value;
}
