/** How webhooks and admission policies say which requests they want. */
import type { Field } from '../../../kubernetes/field.js';
import type { LabelSelector, MatchCondition, RuleWithOperations } from '../../../kubernetes/types.generated.js';
import { distinct, each, everyItem, ifSet, maxItems, required, within } from '../checks.js';
import { loneWildcard, notBlank, notEmpty, qualifiedName } from '../formats.js';
import { checkLabelSelector } from '../selectors.js';

export function checkSelectors(
  owner: Field<{ namespaceSelector?: LabelSelector; objectSelector?: LabelSelector }>,
): void {
  within(owner, 'namespaceSelector', checkLabelSelector);
  within(owner, 'objectSelector', checkLabelSelector);
}

export function checkMatchConditions(owner: Field<{ matchConditions?: MatchCondition[] }>): void {
  maxItems(owner, 'matchConditions', 64);
  distinct(owner, 'matchConditions', 'name');
  each(owner, 'matchConditions', (condition) => {
    required(condition, 'name', qualifiedName);
    required(condition, 'expression', notBlank);
  });
}

export function checkOperationRule(rule: Field<RuleWithOperations>): void {
  required(rule, 'operations', loneWildcard);
  everyItem(rule, 'operations', ['*', 'CREATE', 'UPDATE', 'DELETE', 'CONNECT']);
  required(rule, 'apiGroups', loneWildcard);
  required(rule, 'apiVersions', loneWildcard);
  everyItem(rule, 'apiVersions', notEmpty);
  required(rule, 'resources', withoutOverlap);
  everyItem(rule, 'resources', notEmpty);
  ifSet(rule, 'scope', ['*', 'Cluster', 'Namespaced']);
}

/** The server notices an overlap only where the wildcard comes first. */
function withoutOverlap(resources: readonly string[]): string | undefined {
  const lastPlain = resources.findLast((resource) => !resource.includes('/'));
  const earlier = new Set<string>();
  let overlaps = (resources.includes('*/*') && resources.length > 1) || (resources.includes('*') && lastPlain !== '*');
  for (const resource of resources) {
    const slash = resource.indexOf('/');
    overlaps ||=
      slash >= 0 && (earlier.has(`${resource.slice(0, slash)}/*`) || earlier.has(`*${resource.slice(slash)}`));
    earlier.add(resource);
  }
  return overlaps ? 'must not list what one of its wildcards already covers' : undefined;
}
