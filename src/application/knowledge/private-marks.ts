// How clouds, controllers and host names show that a way in is not for the internet.
// Sources: the balancer annotations of AWS, Azure, Google, Oracle, OpenStack, Alibaba, Huawei, Tencent, IBM, Hetzner and
// DigitalOcean; the docs of MetalLB, Cilium, Tailscale and Istio; RFC 6761 and 6762 for the names of hosts.
import tlds from 'tlds' with { type: 'json' };
import { rootOf, type Field } from '../../kubernetes/field.js';
import type { Manifest } from '../../kubernetes/manifest.js';
import { annotationFieldsOf } from '../../kubernetes/metadata.js';
import { splitList } from '../../support/words.js';
import { memoize } from '../../support/memoize.js';
import { hasPrivateAddress, isPrivateRange, rangeOf } from '../network/addresses.js';
import type { Shape, Shaped } from '../shape.js';

/** Where a dump of a cluster shows the address or the router that a way in was given. */
export const STATUS_SHAPE = {
  loadBalancer: { ingress: [{ ip: 'string', hostname: 'string' }] },
  addresses: [{ value: 'string' }],
  ingress: [{ routerName: 'string' }],
} as const satisfies Shape;
type Status = Shaped<typeof STATUS_SHAPE>;

const INTERNAL_NAME =
  /internal|private|intranet|tailscale|tailnet|waypoint|pomerium|no[nt]?-?(?:public|internet|external)|(?<![a-z])(?:vpn|lan|int|priv|local|r?ilb)(?![a-z])/i;
/** A controller with such a name is on the internet, but lets only some callers in. */
const GUARDED_NAME = /auth|sso|mtls|restricted|(?:allow|white)-?list/i;

const NOT_FALSE = /^(?!false$)/i;
/** The key of an annotation, then its value, as in `networking.gke.io/load-balancer-type: Internal`. */
const INTERNAL_SETTINGS: readonly (readonly [RegExp, RegExp])[] = [
  [/[-/.]internal(?:-lb|-load-?balancer|-vpc|-subnetid)?$|-private$/, NOT_FALSE],
  [/^(?:tailscale\.com|netbird\.io|twingate\.com)\/(?:expose|hostname|resource)$/, NOT_FALSE],
  [/internal-(?:load-balancer|subnet)|\/azure-pls-create$/, NOT_FALSE],
  [/(?:type|scheme|network|entrypoints|exposure|\/access|\/ALB-ID)$/i, /^(?:internal|intranet|private)\b/i],
  [/pool$|[/.]class$/, INTERNAL_NAME],
  [/disable-public-network$|^appgw.*\/use-private-ip$/, /^true$/i],
  [/\/elb\.autocreate$/, /"type":\s*"inner"/],
  [/^(?:networking\.istio|ingress\.cilium)\.io\/service-type$/, /^(?:ClusterIP|NodePort)$/],
];
/** An annotation that gives a balancer its address, such as `metallb.io/loadBalancerIPs`. */
const FIXED_ADDRESS = /(?:load-?balancer-?|frontend-|ipam-|\/)ip(?:s|v[46])?$|(?:ipv4-|\/)address(?:es)?$/i;
/** The annotations that give a way in its DNS names, or say where those point. */
const DNS_RECORD = /^external-dns\..*\/(?:hostname|target)$/;

const PRIVATE_HOSTS: readonly RegExp[] = [
  // `internal` or `intranet` as a word anywhere, as in `admin.internal.example.com` or `api-intranet.example.com`.
  /(?:^|[-.])(?:internal|intranet)(?:[-.]|$)/,
  // A subdomain that is usually private, as in `wiki.corp.example.com`. The site `example-private.com` is not one.
  /(?:(?:^|[-.])(?:private|vpn)[-.]|\.(?:corp|lan|home|local|int|intra|priv|pvt|vpc|privatelink|tailnet|ts)\.).*\./,
  // Tailscale's names, a home network's, and those that lead to one's own machine.
  /(?:^|\.)(?:arpa|ts\.net|netbird\.cloud|fritz\.box|(?:localtest|localdev|lvh|vcap)\.me|localho\.st|(?:ddev|lndo)\.site)$/,
];
/** Hosts such as `shop.example` are placeholders for the reader to replace, and do not show that a route is private. */
const PLACEHOLDER_HOST = /\.(?:test|example|invalid)$/;
/** Services such as nip.io resolve `admin.10.0.0.5.nip.io` and `admin-10-0-0-5.sslip.io` to the address in the name. */
const ADDRESS_IN_HOST = /(?:^|[-.])(\d{1,3}(?:[-.]\d{1,3}){3})(?:\.[a-z]|$)/;
const ADDRESS_SERVICE = /\.(?:nip\.io|sslip\.io|xip\.io|traefik\.me)$/;

export function isInternalSetting({ key, value }: { key: string; value: string }): boolean {
  if (FIXED_ADDRESS.test(key)) return hasPrivateAddress(value);
  if (DNS_RECORD.test(key)) return areAllPrivate(splitList(value));
  return INTERNAL_SETTINGS.some(([name, setting]) => name.test(key) && setting.test(value));
}

/** The annotation or the status which shows that an object's balancer is an internal one. */
export function privateMarkOn(manifest: Manifest): Field | undefined {
  const status = rootOf<{ status?: Status }>(manifest).at('status');
  const annotation = annotationFieldsOf(manifest).find(isInternalSetting);
  return annotation ?? (status.isSet() && isInternalStatus(status.value) ? status : undefined);
}

function isInternalStatus({ loadBalancer, addresses, ingress }: Status): boolean {
  if (ingress?.length) return ingress.every(({ routerName }) => hasInternalName(routerName));
  return areAllPrivate([
    ...(loadBalancer?.ingress ?? []).flatMap(({ ip, hostname }) => ip || hostname || []),
    ...(addresses ?? []).flatMap(({ value }) => value || []),
  ]);
}

function areAllPrivate(hosts: readonly string[]): boolean {
  const isPrivate = (host: string): boolean => (rangeOf(host) ? isPrivateRange(host) : isPrivateHost(host));
  return hosts.length > 0 && hosts.every(isPrivate);
}

/** Whether the name of a class, a Gateway or a listener says that it is internal, as `nginx-vpn` does. */
export function hasInternalName(name: string | undefined): boolean {
  return INTERNAL_NAME.test(name ?? '');
}

/** Whether such a name says that it is public, as `nginx-external` does and `external-auth` does not. */
export function hasPublicName(name: string): boolean {
  return /public|external|internet/i.test(name) && !GUARDED_NAME.test(name);
}

const isTopLevelDomain = memoize((ending: string) => tlds.includes(ending));

/** Whether a host ends in a top-level domain that exists. */
export function hasRealEnding(host: string): boolean {
  const ending = host.slice(host.lastIndexOf('.') + 1);
  return ending !== host && (isTopLevelDomain(ending) || ending.startsWith('xn--'));
}

/** Whether a host name is, or may well be, one that only a private network resolves or reaches. */
export function isPrivateHost(name: string): boolean {
  const host = name.toLowerCase().replace(/\.$/, '');
  if (host === '') return false;
  // No public resolver knows `grafana`, `shop.local` or `shop.mycompany`.
  const isUnknown = !hasRealEnding(host) && !PLACEHOLDER_HOST.test(host);
  const address = ADDRESS_IN_HOST.exec(host)?.[1]?.replaceAll('-', '.');
  const isOutOfReach =
    address === undefined
      ? isUnknown || ADDRESS_SERVICE.test(host)
      : isPrivateRange(address) || (isUnknown && address !== host);
  return isOutOfReach || PRIVATE_HOSTS.some((pattern) => pattern.test(host));
}
