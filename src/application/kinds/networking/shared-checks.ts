// Some annotations of one Ingress guard others too: those for the same host, or behind the same AWS balancer.
import type { Field } from '../../../kubernetes/field.js';
import { annotationFieldsOf, annotationOf } from '../../../kubernetes/metadata.js';
import type * as k8s from '../../../kubernetes/types.generated.js';
import { getOrAdd } from '../../../support/collections.js';
import { GROUP_WIDE, HOST_WIDE, limitsAccess } from '../../knowledge/guards.js';

type Ingress = Field<k8s.Ingress>;

export class SharedChecks {
  /** For each host and group, the first annotation of each key. */
  private readonly byScope = new Map<string, Map<string, Field>>();

  constructor(ingresses: readonly Ingress[]) {
    for (const ingress of ingresses) {
      const { manifest } = ingress;
      // With F5's NGINX controller, the settings of a host's master hold for all of its minions.
      const isMaster = annotationOf(manifest, 'nginx.org/mergeable-ingress-type').value === 'master';
      for (const annotation of annotationFieldsOf(manifest).filter(limitsAccess)) {
        const { key } = annotation;
        const scopes =
          isMaster || HOST_WIDE.test(key) ? hostsOf(ingress) : GROUP_WIDE.test(key) ? groupOf(ingress) : [];
        for (const scope of scopes) {
          const checks = getOrAdd(this.byScope, scope, () => new Map<string, Field>());
          if (!checks.has(key)) checks.set(key, annotation);
        }
      }
    }
  }

  /** The annotations of other Ingresses that guard this one, except those that it has itself. */
  over(ingress: Ingress): Field[] {
    if (this.byScope.size === 0) return [];
    return [...hostsOf(ingress), ...groupOf(ingress)]
      .flatMap((scope) => [...(this.byScope.get(scope) ?? [])])
      .flatMap(([key, annotation]) => (annotationOf(ingress.manifest, key).value ? [] : annotation));
  }
}

function hostsOf({ value: { spec } }: Ingress): string[] {
  return spec?.rules?.map(({ host = '' }) => `host ${host}`) ?? [];
}

function groupOf({ manifest }: Ingress): string[] {
  const name = annotationOf(manifest, 'alb.ingress.kubernetes.io/group.name').value;
  return name ? [`group ${name}`] : [];
}
