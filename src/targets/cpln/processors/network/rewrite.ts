import type { Code } from '../../../../diagnostics/catalogue/index.js';
import type { Service, Workload } from '../../model.js';

/** A value with the name of its variable, flag or entry. */
export interface Setting {
  readonly key: string | undefined;
  readonly text: string;
}

export interface Remark {
  readonly code: Code;
  readonly message: string;
  /** It quotes the text, and so is left out where that is secret. */
  readonly detail?: string;
  readonly hint?: string;
}

export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** A setting with its Service names replaced. */
export class Rewrite {
  text: string;
  /** The Services that it names, with the workloads that they lead to. */
  readonly calls = new Map<Service, Set<Workload>>();
  /** By what they say, so that each is said once. */
  readonly remarks = new Map<string, Remark>();

  constructor(readonly setting: Setting) {
    this.text = setting.text;
  }

  remark(remark: Remark): void {
    this.remarks.set(`${remark.message} ${remark.detail}`, remark);
  }
}

export function applyEdits(text: string, edits: readonly Edit[]): string {
  let [result, position] = ['', 0];
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    // Two hosts may share one port.
    if (edit.start < position) continue;
    result += text.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  return result + text.slice(position);
}
