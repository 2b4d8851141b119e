import type { Code } from '../../../diagnostics/catalogue/index.js';
import type { Field } from '../../../kubernetes/field.js';
import { attempt } from '../budget.js';
import { CompileError } from './tree.js';

/** Runs `compile` on the CEL in a field, unless that is blank. Reports under `code` what the server would refuse. */
export function attemptCompile(text: Field<string | undefined>, code: Code, compile: (source: string) => void): void {
  const source = text.value;
  if (!source?.trim()) return;
  try {
    attempt(text, `"${text.key}"`, () => compile(source));
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    text.report(code, `"${text.key}" does not compile: ${error.message}`);
  }
}
