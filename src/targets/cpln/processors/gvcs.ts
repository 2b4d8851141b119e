import { groupBy, unique } from '../../../support/collections.js';
import type { Application } from '../model.js';
import { gvcOfResource, linkTo } from '../resources.js';
import { labellingOf } from '../tags.js';

/** The gvcs that the output needs. They are written only with locations, since applying one replaces the live one. */
export function convertGvcs({ index, output, settings }: Application): string[] {
  const names = unique(output.resources.map(gvcOfResource).filter((name) => name !== undefined)).sort();
  if (settings.locations.length === 0) return names;
  const chores = groupBy(output.chores, ({ gvc, kind }) => `${gvc} ${kind}`);
  const namespaces = groupBy(index.ofKind('Namespace'), ({ name }) => settings.gvcOf(name));
  for (const name of names) {
    const pullSecrets = unique(
      (chores.get(`${name} pull-secret`) ?? []).map((chore) => linkTo('secret', chore.name ?? '')),
    ).sort();
    const [namespace] = namespaces.get(name) ?? [];
    const spec = {
      staticPlacement: { locationLinks: settings.locations.map((location) => `//location/${location}`) },
      pullSecretLinks: pullSecrets.length > 0 ? pullSecrets : undefined,
      keda: chores.has(`${name} keda`) ? ({ enabled: true } as const) : undefined,
      loadBalancer: chores.has(`${name} dedicated-balancer`) ? ({ dedicated: true } as const) : undefined,
    };
    output.add({ kind: 'gvc', name, ...labellingOf(namespace), spec }, namespace?.root());
  }
  return names;
}
