import type { Field } from '../../../../kubernetes/field.js';
import type { Manifest } from '../../../../kubernetes/manifest.js';
import type * as k8s from '../../../../kubernetes/types.generated.js';
import { annotationOf, metadataOf } from '../../annotations.js';
import type { Application } from '../../model.js';
import { guardOf, privateMarkOf } from './guards.js';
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

type Annotation = Field<string | undefined>;

/** `/api(/|$)(.*)`, `/api/(.*)` and the like: a plain prefix, then one group for the rest. */
const CAPTURING_PATH = /^\^?(\/[-\w.~/]*?)(\(\/\|\$\)|\/\?|\/|)\(\.[*+]\)\$?$/;

export function routesOfIngress(manifest: Manifest, app: Application): Route[] {
  const spec = manifest.root<k8s.Ingress>().at('spec');
  const annotations = metadataOf(manifest).at('annotations').entries();
  // Controllers spell the same setting under different prefixes.
  const setting = (name: string): Annotation | undefined => annotations.find(({ key }) => key.endsWith(`/${name}`));
  const className = spec.at('ingressClassName').ifSet() ?? annotationOf(manifest, 'kubernetes.io/ingress.class');
  const passthrough = setting('ssl-passthrough');
  const guard = guardOf(manifest, {
    privateMark: privateMarkOf(manifest, className),
    checks: passthrough?.value === 'true' ? [passthrough] : [],
  });
  const speech = setting('backend-protocol');
  const protocol = /^grpc$/i.test(speech?.value ?? '') && speech?.take() ? 'grpc' : 'http';
  const share = setting('canary')?.take() === 'true' ? Number(setting('canary-weight')?.take() ?? 0) : undefined;

  function backendsOf(backend: Field<k8s.IngressBackend | undefined>): Backend[] {
    const place = backend.at('service');
    const service = place.take();
    const port = service?.port?.number ?? service?.port?.name;
    const found =
      service && backendOf({ place, namespace: manifest.namespace, name: service.name, port, protocol }, app);
    return found ? [found] : [];
  }

  const certificates = new Map<string | undefined, string | undefined>();
  for (const tls of spec.at('tls').items()) {
    const secret = certificateOf(tls.at('secretName'), manifest.namespace, tls.value.secretName, app);
    for (const host of tls.at('hosts').items()) certificates.set(host.value, secret);
  }

  const routes: Route[] = [];
  const fallback = spec.at('defaultBackend');
  const fallbacks = backendsOf(fallback);
  const rules = spec.at('rules').items();
  const addFallback = (host: Route['host'], certificate?: string): void => {
    if (fallbacks.length > 0)
      routes.push({
        place: fallback,
        host,
        match: { prefix: '/' },
        backends: fallbacks,
        guard,
        certificate,
        isFallback: true,
      });
  };
  for (const rule of rules) {
    const host = rule.at('host');
    const certificate = certificates.get(host.take()) ?? certificates.get(host.value?.replace(/^[^.]+/, '*'));
    for (const place of rule.at('http').at('paths').items()) {
      const backends = backendsOf(place.at('backend'));
      const matches = matchesOf(place, setting('rewrite-target'), setting('use-regex')?.take() === 'true');
      if (backends.length > 0)
        for (const match of matches) routes.push({ place, host, match, backends, guard, certificate, share });
    }
    addFallback(host, certificate);
  }
  if (rules.length === 0) addFallback(undefined);
  return routes;
}

function matchesOf(
  place: Field<k8s.HTTPIngressPath>,
  rewrite: Annotation | undefined,
  usesRegex: boolean,
): PathMatch[] {
  const path = place.at('path').take() || '/';
  const type = place.at('pathType').take();
  const target = rewrite?.take();
  if (target !== undefined) {
    const rewritten = type === 'Exact' ? undefined : rewrittenMatches(path, target);
    if (rewritten) return rewritten;
    if (path !== target)
      place
        .at('path')
        .report(
          'route-differs',
          'the rewrite of this path is more than a change of prefix, so the workload gets the path as it was sent',
        );
  }
  if (type === 'Exact') return [exactMatch(path)];
  const isPattern = (usesRegex || target !== undefined || type !== 'Prefix') && /[\^$*+?()[\]|]/.test(path);
  if (!isPattern) return [prefixMatch(path)];
  // The balancers of AWS and Google write "everything below" so.
  if (/^[-\w.~/]*\/\*$/.test(path)) return [prefixMatch(path.slice(0, -1))];
  return [{ regex: /(?:\$|\.\*\)?)$/.test(path) ? path : `(?:${path}).*` }];
}

function rewrittenMatches(path: string, target: string): PathMatch[] | undefined {
  const [, prefix, separator] = CAPTURING_PATH.exec(path) ?? [];
  if (prefix === undefined) return target.includes('$') ? undefined : rewritingMatches(path, target);
  const group = separator === '(/|$)' ? '$2' : '$1';
  if (!target.endsWith(`/${group}`)) return undefined;
  return rewritingMatches(separator === '/' ? `${prefix}/` : prefix, target.slice(0, -group.length));
}
