import { isError } from '../../../diagnostics/finding.js';
import type { Manifest } from '../../../kubernetes/manifest.js';
import { getOrAdd } from '../../../support/collections.js';
import { linkOf, type Resource } from '../resources.js';
import type { Output } from './output.js';

/** The resources whose sources have no error, with nothing left that links to the others. */
export function withoutFailures({ resources, origins }: Output): Resource[] {
  const verdicts = new Map<Manifest, boolean>();
  const hasFailed = (resource: Resource): boolean => {
    const manifest = origins.get(resource)?.manifest;
    return manifest !== undefined && getOrAdd(verdicts, manifest, () => manifest.findings.some(isError));
  };
  const gone = new Set(resources.filter(hasFailed).map(linkOf));
  if (gone.size === 0) return resources;

  return resources.filter((resource) => {
    if (resource.kind === 'workload') {
      const internal = resource.spec.firewallConfig?.internal;
      if (internal?.inboundAllowWorkload)
        internal.inboundAllowWorkload = internal.inboundAllowWorkload.filter((link) => !gone.has(link));
    } else if (resource.kind === 'domain') {
      for (const port of resource.spec.ports)
        port.routes = port.routes.filter((route) =>
          [route, ...(route.canaries ?? [])].every(({ workloadLink }) => !gone.has(workloadLink)),
        );
      if (resource.spec.ports.every(({ routes }) => routes.length === 0)) return false;
    }
    return !gone.has(linkOf(resource));
  });
}
