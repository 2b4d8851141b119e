import type { Field } from '../../../../kubernetes/field.js';
import type { Manifest } from '../../../../kubernetes/manifest.js';
import { addTo } from '../../../../support/collections.js';
import type { Application, Place } from '../../model.js';
import type { AttachedPolicy, Filter, Gateway, GatewayRoute, Listener, Match, Rule } from './gateway-types.js';
import { guardOf, isInternalSetting, privateMarkOf } from './guards.js';
import {
  backendOf,
  certificateOf,
  exactMatch,
  prefixMatch,
  rewritingMatches,
  type Backend,
  type PathMatch,
  type Route,
} from './routes.js';

/** The policies that guard routes and Gateways, by `kind/namespace/name` of what they guard. */
export function guardingPoliciesIn(others: readonly Manifest[]): Map<string, Place[]> {
  const policies = new Map<string, Place[]>();
  for (const manifest of others.filter(({ kind }) => /Security|Auth|Access/.test(kind) && kind.endsWith('Policy'))) {
    const policy = manifest.root<AttachedPolicy>();
    // Such an object has no schema here, so nothing is assumed of its shape.
    for (const target of [policy.value.spec?.targetRef, policy.value.spec?.targetRefs].flat())
      addTo(policies, `${target?.kind}/${manifest.namespace}/${target?.name}`, policy.at('kind'));
  }
  return policies;
}

export function routesOfGatewayRoute(
  manifest: Manifest,
  policies: ReadonlyMap<string, Place[]>,
  app: Application,
): Route[] {
  const spec = manifest.root<GatewayRoute>().at('spec');
  const parents = spec
    .at('parentRefs')
    .items()
    .filter(({ value }) => (value.kind ?? 'Gateway') === 'Gateway');
  if (parents.length === 0) {
    spec.drop(
      'route-differs',
      'this route has no Gateway, and calls between workloads cannot be routed, so it is left out',
    );
    return [];
  }
  const gateways: Field<Gateway>[] = [];
  const listeners: Field<Listener>[] = [];
  for (const parent of parents) {
    const { namespace = manifest.namespace, name = '', sectionName } = parent.value;
    const gateway = app.index.get('Gateway', namespace, name)?.root<Gateway>();
    parent.drop('adjusted', "the platform's own router takes the place of the Gateway");
    if (gateway) gateways.push(gateway);
    listeners.push(
      ...(gateway
        ?.at('spec')
        .at('listeners')
        .items()
        .filter(({ value }) => (sectionName ?? value.name) === value.name) ?? []),
    );
  }
  const rules = spec.at('rules').items();
  const guard = guardOf(manifest, {
    privateMark:
      gateways.map(privateMarkOfGateway).find(Boolean) ??
      parents.find(({ value }) => /internal|private/.test(value.name ?? '')),
    checks: [
      ...[manifest, ...gateways.map((each) => each.manifest)].flatMap(
        ({ kind, namespace, name }) => policies.get(`${kind}/${namespace}/${name}`) ?? [],
      ),
      ...[
        ...gateways.map((each) => each.at('spec').at('tls').at('frontend')),
        ...listeners.map((each) => each.at('tls').at('frontendValidation')),
      ].filter((each) => each.isSet()),
      ...rules.flatMap(filtersOf).filter(({ value }) => value.type === 'ExtensionRef' || value.type === 'ExternalAuth'),
    ],
  });

  const named = spec.at('hostnames').items();
  const inherited = listeners.map((listener) => listener.at('hostname'));
  const hosts = (named.length > 0 ? named : inherited.length > 0 ? inherited : [undefined]).map((host) => {
    const name = host?.take();
    const listener = listeners.find(
      ({ value: { hostname = name, tls } }) => tls && (hostname === name || hostname === name?.replace(/^[^.]+/, '*')),
    );
    const [reference] = listener?.at('tls').at('certificateRefs').items() ?? [];
    const certificate =
      reference &&
      certificateOf(reference, reference.value.namespace ?? reference.manifest.namespace, reference.value.name, app);
    return { host, certificate };
  });
  return rules.flatMap((place) => {
    const backends = backendsOf(place, app);
    if (backends.length === 0) return [];
    const headers = headersOf(place);
    return matchesOf(place).flatMap((match) =>
      hosts.map((host) => ({ place, ...host, match, backends, guard, headers })),
    );
  });
}

function privateMarkOfGateway(gateway: Field<Gateway>): Place | undefined {
  const spec = gateway.at('spec');
  return (
    privateMarkOf(gateway.manifest, spec.at('gatewayClassName')) ??
    spec.at('infrastructure').at('annotations').entries().find(isInternalSetting)
  );
}

function filtersOf(rule: Field<Rule>): Field<Filter>[] {
  return [rule, ...rule.at('backendRefs').items()].flatMap((each) =>
    (each as Field<Pick<Rule, 'filters'>>).at('filters').items(),
  );
}

function backendsOf(rule: Field<Rule>, app: Application): Backend[] {
  const protocol = rule.manifest.kind === 'GRPCRoute' ? 'grpc' : 'http';
  const references = rule.at('backendRefs').items();
  if (references.length === 0)
    rule.drop(
      'route-differs',
      'a rule with no backend, such as a redirect, is left out; HTTP is redirected to HTTPS anyway',
    );
  return references.flatMap((place) => {
    if ((place.at('kind').take() ?? 'Service') !== 'Service') {
      place.drop('route-differs', 'a route can lead only to a Service, so this backend is left out');
      return [];
    }
    const [namespace, name] = [place.at('namespace').take() ?? rule.manifest.namespace, place.at('name').take() ?? ''];
    const [port, weight] = [place.at('port').take(), place.at('weight').take() ?? 1];
    if (weight === 0 || references.length === 1)
      place
        .at('weight')
        .drop('no-effect', weight === 0 ? 'this backend gets no requests' : 'there is only one backend');
    const backend = weight > 0 ? backendOf({ place, namespace, name, port, protocol }, app) : undefined;
    return backend ? [{ ...backend, weight }] : [];
  });
}

function headersOf(rule: Field<Rule>): Record<string, string> | undefined {
  const settings = rule
    .at('filters')
    .items()
    .flatMap((filter) => filter.at('requestHeaderModifier').at('set').items());
  const pairs = settings
    .filter(({ value }) => value.value)
    .map((each): [string, string] => [each.take().name, each.value.value]);
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}

function matchesOf(rule: Field<Rule>): PathMatch[] {
  const rewrite = rule
    .at('filters')
    .items()
    .map((filter) => filter.at('urlRewrite').at('path'))
    .find(({ value }) => value?.replacePrefixMatch !== undefined);
  const written = rule.at('matches').items();
  return (written.length > 0 ? written.flatMap(matchOf) : [{ prefix: '/' }]).flatMap((match) => {
    const rewritten =
      rewrite && match.prefix !== undefined
        ? rewritingMatches(match.prefix, rewrite.value?.replacePrefixMatch || '/')
        : undefined;
    if (rewritten) rewrite?.take();
    return rewritten ?? match;
  });
}

function matchOf(match: Field<Match>): PathMatch[] {
  const { path, method, headers = [], queryParams = [] } = match.take();
  if (typeof method === 'string' || headers.length + queryParams.length > 0) {
    match.report('route-differs', 'a route can match only on host and path, so this match is left out');
    return [];
  }
  if (method) {
    const [service, name] = [method.service, method.method];
    if (method.type === 'RegularExpression') return [{ regex: `/(?:${service ?? '[^/]+'})/(?:${name ?? '[^/]+'})` }];
    if (service === undefined) return [{ regex: `/[^/]+/${name ?? '[^/]+'}` }];
    return [name === undefined ? prefixMatch(`/${service}/`) : exactMatch(`/${service}/${name}`)];
  }
  const value = path?.value ?? '/';
  return [
    path?.type === 'Exact'
      ? exactMatch(value)
      : path?.type === 'RegularExpression'
        ? { regex: value }
        : prefixMatch(value),
  ];
}
