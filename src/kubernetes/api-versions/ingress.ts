import type { Draft } from './changes.js';

function upgradeBackend(backend: Draft | undefined): void {
  if (!backend || backend.has('service')) return;
  backend.move('serviceName', 'service', 'name');
  backend.move('servicePort', 'service', 'port', typeof backend.get('servicePort') === 'string' ? 'name' : 'number');
}

export function upgradeIngress(ingress: Draft): void {
  const spec = ingress.at('spec');
  if (!spec) return;
  if (!spec.has('defaultBackend')) {
    upgradeBackend(spec.at('backend'));
    spec.move('backend', 'defaultBackend');
  }
  for (const path of spec.items('rules').flatMap((rule) => rule.at('http')?.items('paths') ?? [])) {
    path.setDefault(['pathType'], 'ImplementationSpecific');
    upgradeBackend(path.at('backend'));
  }
}
