import type { ObjectHeader } from '../../diagnostics/finding.js';
import { rootOf, type Field } from '../../kubernetes/field.js';
import { groupOf, type Manifest } from '../../kubernetes/manifest.js';
import type { Labels } from '../../kubernetes/selectors.js';
import { addTo } from '../../support/collections.js';
import { isObject } from '../../support/json.js';
import { GATEWAY } from '../kinds/gateway-api/gateway.js';
import type { ObjectLookup } from '../kinds/kind.js';
import { CONTROLLER_NAME } from '../knowledge/controllers.js';
import type { Service, Workload } from '../model.js';
import { findReferenced } from '../objects.js';
import { defaultDenialOf } from './mesh-defaults.js';
import type { PolicyPods } from './policy-pods.js';

type Target = { kind?: string; name?: string } | null;

interface AttachedPolicy {
  kind: string;
  spec?: {
    targetRef?: Target;
    targetRefs?: Target[];
    targetSelectors?: unknown;
    selector?: { matchLabels?: Labels };
    podSelector?: { matchLabels?: Labels };
    workloadSelector?: { labels?: Labels };
  };
}

/** Istio's `AuthorizationPolicy`, Envoy Gateway's `SecurityPolicy` and the like. `PodSecurityPolicy` is not one. */
const GUARDING_KIND = /^(?!Pod|Cluster).*(?:Security|Auth|Access|GCPBackend).*Policy$/;
/** The kinds with which Linkerd, Consul, Kuma, SMI and Otterize say who may call a pod, with their API groups. */
const MESH_GUARD =
  /^(?:Server(?:Authorization)?\.policy\.linkerd|ServiceIntentions\.|(?:Mesh)?TrafficPermission\.|TrafficTarget\.|ProtectedService\.)/;
const EXTENSION_KIND = /^(?:EnvoyFilter|WasmPlugin)$/;
/** An extension or another kind of policy counts as a guard when it speaks of one, as `filters.http.ext_authz` does. */
const GUARDING_WORD = /auth|rbac|jwt|oidc|lua|waf|clientValidation/i;
/** The labels by which a policy selects the pods of a gateway, as in `istio: ingressgateway`. */
const GATEWAY_LABEL = /^istio$|\/gateway-name$/;
/** The targets that can be followed to a route. A policy on anything else, such as Linkerd's `Server`, may hold in its whole namespace. */
const TRACED_TARGET = /^(?:Gateway|GatewayClass|Service|\w+Route)$/;
const ANY = '*';

/** Guards that are objects of their own, such as an AuthorizationPolicy, by the route, Gateway, Service or pods they guard. */
export class AttachedPolicies {
  /** Those on a gateway's pods, or on a Gateway that is not in the input. They count for every route on a gateway. */
  readonly onGatewayPods: Field[] = [];
  private readonly byTarget = new Map<string, Field[]>();
  private readonly byWorkload = new Map<Workload, Field[]>();

  constructor(
    leftOut: readonly Manifest[],
    private readonly pods: PolicyPods,
    private readonly objects: ObjectLookup,
  ) {
    for (const manifest of leftOut.filter(isGuard)) this.add(rootOf(manifest));
  }

  on({ kind, namespace, name }: Manifest): Field[] {
    if (this.byTarget.size === 0) return [];
    const keys = [`${namespace}/${name}`, `${ANY}/${name}`, `${namespace}/${ANY}`];
    return keys.flatMap((key) => this.byTarget.get(`${kind}/${key}`) ?? []);
  }

  /** Those on a Service, and on the pods that it leads to. */
  behind({ manifest, backends }: Service): Field[] {
    return [
      ...this.on(manifest),
      ...backends.flatMap((workload) => this.byWorkload.get(workload) ?? []),
      ...backends.flatMap((workload) => defaultDenialOf(workload, this.objects) ?? []),
    ];
  }

  /** Those on a workload's pods, and on its Services. */
  over(workload: Workload): Field[] {
    if (this.byWorkload.size + this.byTarget.size === 0) return [];
    return [
      ...(this.byWorkload.get(workload) ?? []),
      ...workload.services.flatMap(({ manifest }) => this.on(manifest)),
    ];
  }

  /** Such an object may have no schema here, so nothing is assumed of its shape. */
  private add(policy: Field<AttachedPolicy>): void {
    const { manifest } = policy;
    const place = policy.at('kind');
    const { targetRef, targetRefs, targetSelectors, selector, podSelector, workloadSelector } = policy.value.spec ?? {};
    const targets = [targetRef, targetRefs].flat().filter((target) => target !== undefined);
    const scope = manifest.header.isNamespaceGuessed ? ANY : manifest.namespace;
    for (const target of targets) addTo(this.byTarget, `${target?.kind}/${scope}/${target?.name}`, place);
    const isOnUnknownGateway = (target: Target): boolean =>
      target?.kind === 'GatewayClass' ||
      (target?.kind === 'Gateway' && !findReferenced(this.objects, GATEWAY, manifest.namespace, String(target.name)));
    if (targetSelectors || targets.some(isOnUnknownGateway)) this.onGatewayPods.push(place);
    // Istio's waypoint is a Gateway that stands between the workloads of its namespace.
    const isTraced = (target: Target): boolean =>
      TRACED_TARGET.test(String(target?.kind)) && !String(target?.name).includes('waypoint');
    if (targets.length > 0 && targets.every(isTraced)) return;

    const labels = (selector ?? podSelector)?.matchLabels ?? workloadSelector?.labels;
    this.addOnPods(place, isObject(labels) ? labels : {});
  }

  private addOnPods(place: Field, matchLabels: Labels): void {
    const { manifest } = place;
    const { namespace } = manifest;
    const selected = this.pods.select(isMeshRoot(namespace) ? undefined : namespace, { matchLabels });
    for (const workload of new Set([...selected, ...this.pods.selectElsewhere(manifest, { matchLabels })]))
      addTo(this.byWorkload, workload, place);

    const keys = Object.keys(matchLabels);
    // The pods of a Gateway run in its namespace, so a policy for the whole namespace holds for them too.
    if (keys.length === 0) addTo(this.byTarget, `${GATEWAY.name}/${namespace}/${ANY}`, place);
    const namesController = CONTROLLER_NAME.test([namespace, ...Object.values(matchLabels)].join('\n'));
    if (keys.some((key) => GATEWAY_LABEL.test(key)) || (selected.length === 0 && namesController))
      this.onGatewayPods.push(place);
  }
}

/** Istio, Kuma and Kong Mesh apply the policies of their own namespace to all others. */
export function isMeshRoot(namespace: string): boolean {
  return /^(?:istio|kuma|kong-mesh)-system$/.test(namespace);
}

/** Whether every object of a kind is such a guard, whatever its content. */
export function isGuardingKind({ kind, apiVersion }: ObjectHeader): boolean {
  return GUARDING_KIND.test(kind) || MESH_GUARD.test(`${kind}.${groupOf(apiVersion)}`);
}

function isGuard({ header, kind, value: { spec } }: Manifest): boolean {
  if (isGuardingKind(header)) return true;
  const isAttached =
    kind.endsWith('Policy') && isObject(spec) && Object.keys(spec).some((key) => /^target(?:Ref|Selector)/.test(key));
  return (isAttached || EXTENSION_KIND.test(kind)) && GUARDING_WORD.test(JSON.stringify(spec));
}
