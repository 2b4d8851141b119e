import { own } from '../support/json.js';
import type { LabelSelector, LabelSelectorRequirement } from './types.generated.js';

type Labels = Readonly<Record<string, string>>;

/** Whether the labels meet every term of the selector. An empty selector matches all. */
export function matchesSelector({ matchLabels, matchExpressions }: LabelSelector, labels: Labels): boolean {
  for (const key in matchLabels) if (own(labels, key) !== matchLabels[key]) return false;
  return matchExpressions?.every((requirement) => meets(own(labels, requirement.key), requirement)) ?? true;
}

function meets(value: string | undefined, { operator, values }: LabelSelectorRequirement): boolean {
  if (operator === 'Exists') return value !== undefined;
  if (operator === 'DoesNotExist') return value === undefined;
  const isListed = value !== undefined && values?.includes(value) === true;
  return operator === 'In' ? isListed : !isListed;
}
