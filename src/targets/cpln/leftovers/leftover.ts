import type { Code } from '../../../diagnostics/catalogue/index.js';

/** What to say of a field that no processor took. */
export class Leftover {
  constructor(
    /** Absent for what a cluster keeps for itself, of which nothing is said. */
    readonly code: Code | undefined,
    readonly reason: string,
    readonly hint?: string,
    /** Values that ask for nothing that the platform lacks, and so get only a note. */
    readonly harmless?: (value: unknown) => boolean,
  ) {}

  unless(...values: readonly unknown[]): Leftover {
    return new Leftover(this.code, this.reason, this.hint, (value) => values.includes(value));
  }
}

/** Leftovers by the names of fields. Lists are looked through. A name may have `*` in it, and the first that fits counts. */
export interface Leftovers {
  readonly [field: string]: Leftover | Leftovers;
}

export const SILENT = new Leftover(undefined, 'the cluster keeps it for itself');

export function note(reason: string): Leftover {
  return new Leftover('no-effect', reason);
}

export function warning(code: Code, reason: string, hint?: string): Leftover {
  return new Leftover(code, reason, hint);
}

/** One leftover for several fields, whose names have spaces between them. */
export function each(fields: string, leftover: Leftover | Leftovers): Leftovers {
  return Object.fromEntries(fields.split(' ').map((field) => [field, leftover]));
}
