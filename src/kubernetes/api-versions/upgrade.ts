import type { JsonObject } from '../../support/json.js';
import { Draft, type Change } from './changes.js';
import type { Retirement } from './retirements.js';

export type UpgradePlan =
  | { readonly changes: readonly Change[]; readonly advice?: undefined }
  | { readonly changes?: undefined; readonly advice: string | undefined };

/** The changes that give an object the same meaning in its successor API, or advice where none is certain. */
export function planUpgrade(object: JsonObject, { successor, upgrade, advice }: Retirement): UpgradePlan {
  if (!successor || advice) return { advice };
  const draft = new Draft([], object);
  draft.set(['apiVersion'], successor);
  const refusal = upgrade?.(draft);
  return typeof refusal === 'string' ? { advice: refusal } : { changes: draft.changes };
}
