import type { Finding } from '../diagnostics/finding.js';
import type { PathKey } from '../diagnostics/path.js';
import { Field } from '../kubernetes/field.js';
import type { Json } from '../support/json.js';

/** A cursor below `parent`, on a value that the caller has already looked up. */
export function child<T = Json>(parent: Field<unknown>, key: PathKey, value: T): Field<T> {
  return new Field(value, parent.manifest, parent, key);
}

/** A cursor at the same place, on another value. */
export function withValue<T>(field: Field<unknown>, value: T): Field<T> {
  return new Field(value, field.manifest, field.parent, field.key);
}

/** What `check` reports of the field's object, taken back from it. */
export function withheld(field: Field<unknown>, check: () => void): Finding[] {
  const { findings } = field.manifest;
  const before = findings.length;
  try {
    check();
    return findings.slice(before);
  } finally {
    findings.length = before;
  }
}
