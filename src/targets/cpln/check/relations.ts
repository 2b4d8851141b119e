import { below } from '../../../application/pod/paths.js';
import type { Path } from '../../../diagnostics/path.js';
import { parseQuantity } from '../../../kubernetes/quantity.js';
import { keyBy } from '../../../support/collections.js';
import {
  linkOf,
  linkTo,
  type Autoscaling,
  type Container,
  type DomainResource,
  type Resource,
  type WorkloadResource,
} from '../resources.js';

/** A rule of the platform that a resource breaks. */
export interface Breach {
  readonly resource: Resource;
  readonly path: Path;
  readonly problem: string;
}

/** Records a breach at `path` unless `isMet` is true. */
type Need = (isMet: boolean, path: Path, problem: string) => void;

/** The platform's rules that join several fields or resources, and so lie beyond its schema. */
export function relationBreaches(resources: readonly Resource[]): Breach[] {
  const breaches: Breach[] = [];
  const byLink = keyBy(resources, linkOf);
  for (const resource of resources) {
    const need: Need = (isMet, path, problem) => {
      if (!isMet) breaches.push({ resource, path, problem });
    };

    need(
      byLink.size === resources.length || byLink.get(linkOf(resource)) === resource,
      ['name'],
      'is that of another resource too',
    );
    if (resource.kind === 'workload') checkWorkload(resource, byLink, need);
    if (resource.kind === 'domain') checkRoutes(resource, byLink, need);
  }
  return breaches;
}

function checkRoutes({ spec }: DomainResource, byLink: ReadonlyMap<string, Resource>, need: Need): void {
  spec.ports.forEach(({ routes }, listener) =>
    routes.forEach(({ workloadLink, port }, index) => {
      const target = byLink.get(workloadLink);
      const isDeclared =
        target?.kind === 'workload' &&
        target.spec.containers.some(({ ports }) => ports?.some(({ number }) => number === port));
      need(isDeclared, ['spec', 'ports', listener, 'routes', index, 'port'], 'is not a port of the workload');
    }),
  );
}

function checkWorkload({ spec, gvc, tags }: WorkloadResource, byLink: ReadonlyMap<string, Resource>, need: Need): void {
  const { containers, type } = spec;
  checkScaling(spec, need);
  need((type === 'cron') === (spec.job !== undefined), ['spec', 'type'], 'is cron when there is a job, and only then');
  if (type === 'serverless')
    need(containers.flatMap(({ ports = [] }) => ports).length === 1, ['spec', 'type'], 'needs exactly one port');
  const mostRatio = tags?.['cpln/relaxMemoryToCpuRatio'] ? 32 : 8;
  containers.forEach((container, index) => {
    const at = (key: keyof Container): Path => ['spec', 'containers', index, key];
    const earlier = containers.slice(0, index);
    need(!earlier.some(({ name }) => name === container.name), at('name'), 'is that of another container too');
    need(!container.gpu || !earlier.some(({ gpu }) => gpu), at('gpu'), 'is for one container only');
    const millicores = (parseQuantity(container.cpu) ?? 0) * 1000;
    const mebibytes = (parseQuantity(container.memory) ?? 0) / 2 ** 20;
    need(mebibytes <= mostRatio * Math.round(millicores), at('memory'), `has over ${mostRatio} MiB for each millicore`);
    for (const mount of container.volumes ?? []) {
      need(
        !container.volumes?.some((other) => other !== mount && below(other.path, mount.path) !== undefined),
        at('volumes'),
        'has a mount at or inside another',
      );
      if (!mount.uri.startsWith('cpln://volumeset/')) continue;
      const disk = byLink.get(linkTo('volumeset', mount.uri.slice('cpln://volumeset/'.length), gvc));
      need(
        disk?.kind === 'volumeset' && (type === 'stateful' || disk.spec.fileSystemType === 'shared'),
        at('volumes'),
        'has a disk that only a stateful workload can have',
      );
    }
  });
}

/** kubeferry's own output keeps these rules. A patch from kubeferry.yaml may not. */
function checkScaling(
  { type, defaultOptions: { autoscaling, capacityAI } }: WorkloadResource['spec'],
  need: Need,
): void {
  if (!autoscaling) return;
  const { minScale = 1, maxScale = 5, metric = '' } = autoscaling;
  const at = (key: keyof Autoscaling): Path => ['spec', 'defaultOptions', 'autoscaling', key];
  need(minScale <= maxScale, at('minScale'), 'is above maxScale');
  const canReachZero = type === 'serverless' || metric === 'keda' || maxScale === 0;
  need(minScale > 0 || canReachZero, at('minScale'), 'is 0, which needs a serverless workload or KEDA');
  const refused = type === 'serverless' ? ['latency', 'keda'] : type === 'standard' ? ['concurrency'] : [];
  need(!refused.includes(metric), at('metric'), `is not one that a ${type} workload can have`);
  need(!capacityAI || metric !== 'cpu', ['spec', 'defaultOptions', 'capacityAI'], 'does not go with scaling on cpu');
}
