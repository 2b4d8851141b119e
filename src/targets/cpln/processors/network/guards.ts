import { isIP } from 'node:net';
import type { Field } from '../../../../kubernetes/field.js';
import type { Manifest } from '../../../../kubernetes/manifest.js';
import { annotationOf, flagOf, metadataOf } from '../../annotations.js';
import type { Guard, Place } from '../../model.js';

const ALLOW_LIST =
  /\/(?:(?:white|allow)-?list(?:-source-range)?|inbound-cidrs|load-balancer-source-ranges|azure-allowed-ip-ranges)$/;
const DENY_LIST = /\/(?:deny|black)-?list(?:-source-range)?$/;
const CHECK =
  /\/.*(?:auth|snippet|middlewares|plugins|policies|waf|modsecurity|security-groups?|prefix-lists|allowed-service-tags|oidc|jwt|client-c(?:a|ert)|verify-client|backend-config|conditions\.|(?:white|allow|deny|black)-?list)/;
/** These say how a check is made, and so guard nothing by themselves. */
const NO_CHECK =
  /\/(?:auth-realm|auth-signin|auth-response-headers|auth-secret-type|manage-backend-security-group-rules)$/;

/** The ways in which clouds mark a balancer as internal: the key, then the value. */
const INTERNAL: readonly (readonly [RegExp, RegExp])[] = [
  [/[-/]internal(?:-lb|-load-?balancer)?$|internal-subnetid$|-private$/, /^(?!false$)/i],
  [
    /(?:load-?balancer-(?:type|scheme|network|address-type|ip-type)|\/scheme|\/lb-type)$/i,
    /^(?:internal|intranet|private)$/i,
  ],
  [/(?:disable-public-network|use-private-ip)$/, /^true$/],
  [/^tailscale\.com\/(?:expose|hostname)$/, /^(?!false$)/],
];
const INTERNAL_CLASS = /internal|private|intranet|tailscale|-rilb/i;

export function isCidr(text: string): boolean {
  const [address = '', bits = '0', extra] = text.split('/');
  return (
    isIP(address) > 0 && extra === undefined && /^\d+$/.test(bits) && Number(bits) <= (isIP(address) === 4 ? 32 : 128)
  );
}

export function isInternalSetting({ key, value }: { key: string; value: string }): boolean {
  return INTERNAL.some(([name, setting]) => name.test(key) && setting.test(value));
}

/** What marks an object's way in as not meant for the internet. */
export function privateMarkOf(manifest: Manifest, className: Field<string | undefined> | undefined): Place | undefined {
  const marked = metadataOf(manifest).at('annotations').entries().find(isInternalSetting);
  if (marked) return marked;
  // AWS's application balancers are internal unless they are told otherwise.
  const isAwsDefault =
    className?.value === 'alb' && annotationOf(manifest, 'alb.ingress.kubernetes.io/scheme').take() === undefined;
  return isAwsDefault || INTERNAL_CLASS.test(className?.value ?? '') ? className : undefined;
}

export interface GuardSigns {
  readonly privateMark?: Place;
  /** Checks that stand elsewhere than in the object's annotations. */
  readonly checks?: readonly Place[];
  readonly allowed?: readonly Field<string>[];
}

/** What stands before the ways in of one object, and what its owner has said of that in `kubeferry/public`. */
export function guardOf(manifest: Manifest, { privateMark, checks = [], allowed = [] }: GuardSigns): Guard {
  const answer = annotationOf(manifest, 'kubeferry/public');
  const isPublic = flagOf(answer);
  const annotations = metadataOf(manifest).at('annotations').entries();
  const lost = [...checks];
  function rangesOf(fields: readonly Field<string>[]): string[] | undefined {
    const ranges = fields.flatMap((field) => field.take().split(/[\s,]+/)).filter(Boolean);
    if (!ranges.every(isCidr)) lost.push(...fields);
    return ranges.length > 0 ? ranges.filter(isCidr) : undefined;
  }
  const lists = {
    allowed: rangesOf(allowed.length > 0 ? allowed : annotations.filter(({ key }) => ALLOW_LIST.test(key))),
    blocked: rangesOf(annotations.filter(({ key }) => DENY_LIST.test(key))),
  };
  lost.push(
    ...annotations.filter(
      ({ key, value }) =>
        CHECK.test(key) && value !== 'false' && ![ALLOW_LIST, DENY_LIST, NO_CHECK].some((other) => other.test(key)),
    ),
  );

  if (isPublic !== undefined) {
    for (const place of [privateMark, ...lost]) place?.drop('no-effect', 'kubeferry/public decides in its place');
    if (!isPublic) answer.report('adjusted', 'this way in is left closed');
    return { ...lists, isPrivate: !isPublic };
  }
  privateMark?.drop(
    'kept-private',
    'nothing shows that this way in is meant for the internet, so only other workloads can reach what is behind it',
  );
  for (const place of lost)
    place.drop('guard-lost', 'Control Plane cannot make this check, so the workload behind it stays closed');
  return { ...lists, isPrivate: privateMark !== undefined, lost: lost.length > 0 };
}
