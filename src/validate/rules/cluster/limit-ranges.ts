import type { Field } from '../../../kubernetes/field.js';
import type { LimitRange, LimitRangeItem } from '../../../kubernetes/types.generated.js';
import { own } from '../../../support/json.js';
import { distinct, each, everyKey, forbidden, hasEntries, refuse, required, requiredWhen } from '../checks.js';
import { qualifiedName } from '../formats.js';
import { anyResource, canOvercommit, containerResource, thousandths } from '../resource-names.js';

/** From the least to the greatest. */
const BOUNDS = ['min', 'defaultRequest', 'default', 'max'] as const;

export function checkLimitRange(range: Field<LimitRange>): void {
  each(range.at('spec'), 'limits', checkItem);
  distinct(range.at('spec'), 'limits', 'type');
}

function checkItem(item: Field<LimitRangeItem>): void {
  const { type, min, max } = item.value;
  required(item, 'type', type.includes('/') ? qualifiedName : ['Container', 'Pod', 'PersistentVolumeClaim']);
  for (const key of [...BOUNDS, 'maxLimitRequestRatio'] as const) {
    everyKey(item, key, type === 'Pod' || type === 'Container' ? containerResource : anyResource);
    if (type === 'Pod' && key.startsWith('default') && hasEntries(item.value[key]))
      forbidden(item, key, 'when the type is Pod');
  }
  if (type === 'PersistentVolumeClaim' && min?.storage === undefined)
    requiredWhen(item.at('max'), 'storage', 'unless min has it');

  for (const name of new Set(BOUNDS.flatMap((key) => Object.keys(item.value[key] ?? {})))) checkOrder(item, name);
  for (const ratio of item.at('maxLimitRequestRatio').entries()) {
    const least = own(min, ratio.key);
    const most = own(max, ratio.key);
    const widest = least === undefined || most === undefined ? Infinity : thousandths(most) / thousandths(least);
    const amount = thousandths(ratio.value) / 1000;
    if (amount < 1 || amount > widest) refuse(ratio, 'is a ratio that must be from 1 to max divided by min');
  }
}

function checkOrder(item: Field<LimitRangeItem>, name: string): void {
  const amounts = BOUNDS.flatMap((bound) => {
    const entry = item.at(bound).entry(name).ifSet();
    return entry ? [{ bound, entry, amount: thousandths(entry.value) }] : [];
  });
  amounts.forEach(({ bound, entry, amount }, index) => {
    const next = amounts[index + 1];
    if (!next) return;
    // A container's default limit is, by default, the maximum.
    const nextIsLimit = next.bound === 'default' || item.value.type === 'Container';
    if (amount > next.amount) refuse(entry, `in ${bound} must not be more than in ${next.bound}`);
    else if (bound === 'defaultRequest' && nextIsLimit && amount < next.amount && !canOvercommit(name)) {
      refuse(entry, `in ${bound} must be the same as in ${next.bound}, since this resource cannot be overcommitted`);
    }
  });
}
