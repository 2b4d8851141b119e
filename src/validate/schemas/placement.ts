import { formatPath } from '../../diagnostics/path.js';
import type { Field } from '../../kubernetes/field.js';
import { own, type JsonObject } from '../../support/json.js';
import { listed, quoted } from '../../support/words.js';
import { resolve, type Definitions, type Schema } from './definitions.js';

/** A value of the input with its schema, and the way back to the top. */
export interface Position {
  readonly field: Field<unknown>;
  /** Never a reference. */
  readonly schema: Schema;
  readonly definition?: string;
  readonly parent?: Position;
}

interface Descent {
  readonly path: readonly string[];
  readonly schema: Schema;
}

const MOST_LEVELS = 2;

function enclosingStruct({ parent }: Position): Position | undefined {
  return parent && (parent.schema.properties ? parent : enclosingStruct(parent));
}

function structsInside({ path, schema }: Descent, definitions: Definitions): Descent[] {
  return Object.entries(schema.properties ?? {})
    .filter(([name]) => name !== 'status')
    .map(([name, field]) => ({ path: [...path, name], schema: resolve(field.items ?? field, definitions) }));
}

/** Advice for a field that its mapping does not know, but one a little further up or down does. */
export function placementHint(struct: Position, name: string, definitions: Definitions): string | undefined {
  let above = enclosingStruct(struct);
  let below: Descent[] = [{ path: [], schema: struct.schema }];
  for (let level = 1; level <= MOST_LEVELS; level++) {
    const distance = level === 1 ? 'one level' : 'two levels';
    if (above && own(above.schema.properties, name) && !Object.hasOwn(above.field.value as JsonObject, name)) {
      const place = formatPath(above.field.path.filter((key) => typeof key === 'string'));
      return `It belongs ${distance} up, ${place ? `in ${quoted(place)}` : 'at the top of the object'}.`;
    }
    below = below.flatMap((descent) => structsInside(descent, definitions));
    const homes = below.filter(({ schema }) => own(schema.properties, name));
    if (homes.length > 0) {
      const places = homes.map(({ path }) => quoted(path.join('.')));
      return `It belongs ${distance} down, in ${listed(places, 'or', 4)}.`;
    }
    above &&= enclosingStruct(above);
  }
  return undefined;
}
