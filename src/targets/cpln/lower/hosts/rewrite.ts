import type { Hold, Service, Workload } from '../../../../application/model.js';
import type { Code } from '../../../../diagnostics/catalogue/index.js';
import type { Suggestion } from '../../../../diagnostics/suggestion.js';
import type { Field } from '../../../../kubernetes/field.js';
import { NONE } from '../../../../support/collections.js';

/** A diagnostic about a host in a text. It gets its place when the text is used. */
export interface Remark {
  readonly code: Code;
  readonly message: string;
  /** This and the suggestions quote the text, and so are left out where that is secret. */
  readonly detail?: string;
  readonly suggestions?: readonly Suggestion[];
  readonly hint?: string;
}

/** A Service that a text names, and the workload that it leads to. */
export interface Call {
  readonly service: Service;
  readonly backend: Workload | undefined;
}

/** A text with its hosts replaced. */
export interface Rewrite {
  readonly text: string;
  readonly calls: readonly Call[];
  readonly remarks: readonly Remark[];
  /** Why a workload that reads the text cannot run. */
  readonly holds: readonly Omit<Hold, 'place'>[];
}

export function unchanged(text: string): Rewrite {
  return { text, calls: NONE, remarks: NONE, holds: NONE };
}

export function reportRewrite({ remarks }: Rewrite, place: Field, isSecret: boolean): void {
  for (const { code, message, hint, detail, suggestions } of remarks)
    place.report(code, message, isSecret ? { hint } : { hint, detail, suggestions });
}

/** Adds a text's calls and holds to the needs of the workload that reads it. */
export function addNeedsOf({ calls, holds }: Rewrite, place: Field, needs: { calls: Call[]; holds: Hold[] }): void {
  for (const call of calls) needs.calls.push(call);
  for (const hold of holds) needs.holds.push({ ...hold, place });
}
