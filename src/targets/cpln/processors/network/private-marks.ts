// How clouds and controllers say that a way in is not for the internet.
import type { Field } from '../../../../kubernetes/field.js';
import type { Manifest } from '../../../../kubernetes/manifest.js';
import { annotationOf, metadataOf } from '../../annotations.js';
import type { Place } from '../../model.js';
import { isPrivateRange } from './addresses.js';

type ClassName = Field<string | undefined>;

const NOT_FALSE = /^(?!false$)/i;
/** The key of an annotation, then its value. */
const INTERNAL_SETTINGS: readonly (readonly [RegExp, RegExp])[] = [
  [/[-/.]internal(?:-lb|-load-?balancer|-vpc|-subnetid)?$|-private$/, NOT_FALSE],
  [/^tailscale\.com\/(?:expose|hostname)$/, NOT_FALSE],
  [/(?:type|scheme|network|entrypoints|address-pool|exposure)$/i, /^(?:internal|intranet|private)\b/i],
  [/disable-public-network$|^appgw.*\/use-private-ip$/, /^true$/],
  [/\/elb\.autocreate$/, /"type":\s*"inner"/],
  [/^networking\.istio\.io\/service-type$/, /^ClusterIP$/],
];
const FIXED_ADDRESS = /load-?balancer-?ip(?:s|v4)?$|\/ips$/i;
const INTERNAL_CLASS = /internal|private|intranet|tailscale|waypoint|-rilb/i;
const AWS_CLASS = /^(?:alb|(?:service\.k8s\.aws|eks\.amazonaws\.com)\/nlb)$/;
const AWS_SERVICE = 'service.beta.kubernetes.io/aws-load-balancer';

export function isInternalSetting({ key, value }: { key: string; value: string }): boolean {
  if (FIXED_ADDRESS.test(key)) return value.split(',').some(isPrivateRange);
  return INTERNAL_SETTINGS.some(([name, setting]) => name.test(key) && setting.test(value));
}

export function hasInternalName(name: string | undefined): boolean {
  return INTERNAL_CLASS.test(name ?? '');
}

/** What marks an object's way in as private, if anything does. */
export function privateMarkOf(manifest: Manifest, className: ClassName): Place | undefined {
  const marked = metadataOf(manifest).at('annotations').entries().find(isInternalSetting);
  return marked ?? (hasInternalName(className.value) ? className : awsDefaultOf(manifest, className));
}

/** The balancers of AWS's own controller are internal unless they are told otherwise. */
function awsDefaultOf(manifest: Manifest, className: ClassName): Place | undefined {
  const scheme = manifest.kind === 'Service' ? `${AWS_SERVICE}-scheme` : 'alb.ingress.kubernetes.io/scheme';
  if (annotationOf(manifest, scheme).isSet() || annotationOf(manifest, `${AWS_SERVICE}-internal`).isSet())
    return undefined;
  if (AWS_CLASS.test(className.value ?? '')) return className;
  const type = annotationOf(manifest, `${AWS_SERVICE}-type`);
  return type.value === 'external' || type.value === 'nlb-ip' ? type : undefined;
}
