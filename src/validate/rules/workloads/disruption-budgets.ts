import type { Field } from '../../../kubernetes/field.js';
import type { PodDisruptionBudget } from '../../../kubernetes/types.generated.js';
import { atMostOne, ifSet, within } from '../checks.js';
import { countOrShare } from '../formats.js';
import { checkLabelSelector } from '../selectors.js';

export function checkDisruptionBudget(budget: Field<PodDisruptionBudget>): void {
  const spec = budget.at('spec');
  const key = atMostOne(spec, ['minAvailable', 'maxUnavailable']);
  if (key) ifSet(spec, key, countOrShare);
  within(spec, 'selector', checkLabelSelector);
}
