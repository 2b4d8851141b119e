import { addTo, getOrAdd } from '../support/collections.js';
import { own } from '../support/json.js';
import type { LabelSelector } from './types.generated.js';

export type Labels = Readonly<Record<string, string>>;

/** An empty selector matches everything. */
export function matchesSelector({ matchLabels = {}, matchExpressions = [] }: LabelSelector, labels: Labels): boolean {
  return (
    Object.keys(matchLabels).every((key) => own(labels, key) === matchLabels[key]) &&
    matchExpressions.every(({ key, operator, values = [] }) => {
      const value = own(labels, key);
      const holds = value !== undefined && (operator.endsWith('In') ? values.includes(value) : true);
      return holds === (operator === 'In' || operator === 'Exists');
    })
  );
}

export function isEmptySelector({ matchLabels = {}, matchExpressions = [] }: LabelSelector): boolean {
  return Object.keys(matchLabels).length + matchExpressions.length === 0;
}

/** Finds what a selector matches by its rarest label, without looking at everything. */
export class LabelIndex<T extends { readonly labels: Labels }> {
  private readonly byLabel = new Map<string, T[]>();
  private readonly byExpression = new Map<string, readonly T[]>();

  constructor(readonly items: readonly T[]) {
    for (const item of items)
      for (const key of Object.keys(item.labels)) addTo(this.byLabel, `${key}=${item.labels[key]}`, item);
  }

  select(selector: LabelSelector): readonly T[] {
    const search = (): T[] => this.candidates(selector).filter(({ labels }) => matchesSelector(selector, labels));
    if (isEmptySelector(selector)) return this.items;
    // An expression may have to look at everything, so each is worked out once.
    return selector.matchExpressions ? getOrAdd(this.byExpression, JSON.stringify(selector), search) : search();
  }

  private candidates({ matchLabels = {}, matchExpressions = [] }: LabelSelector): readonly T[] {
    const having = (key: string, value: string): readonly T[] => this.byLabel.get(`${key}=${value}`) ?? [];
    return [
      ...Object.entries(matchLabels).map(([key, value]) => having(key, value)),
      ...matchExpressions
        .filter(({ operator }) => operator === 'In')
        .map(({ key, values = [] }) => [...new Set(values)].flatMap((value) => having(key, value))),
    ].reduce((fewest, each) => (each.length < fewest.length ? each : fewest), this.items);
  }
}
