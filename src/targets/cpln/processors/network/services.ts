import type { ObjectIndex } from '../../../../kubernetes/object-index.js';
import type { LabelIndex } from '../../../../kubernetes/selectors.js';
import type * as k8s from '../../../../kubernetes/types.generated.js';
import { getOrAdd, sortedBy } from '../../../../support/collections.js';
import { listed } from '../../../../support/words.js';
import { metadataOf } from '../../annotations.js';
import type { Service, ServiceIndex, Workload } from '../../model.js';
import { replicasOf } from '../workload/replicas.js';
import { portNumberOf } from '../pod/ports.js';

const POD_NAME_LABEL = 'statefulset.kubernetes.io/pod-name';

/** Ties each Service to the workloads that it selects. */
export function linkServices(index: ObjectIndex, pods: ReadonlyMap<string, LabelIndex<Workload>>): ServiceIndex {
  const services = new Map<string, Map<string, Service>>();
  for (const manifest of index.ofKind('Service')) {
    const spec = manifest.root<k8s.Service>().at('spec');
    const service = { manifest, spec, backends: backendsOf(spec, pods.get(manifest.namespace)), isNamed: false };
    getOrAdd(services, manifest.namespace, () => new Map<string, Service>()).set(manifest.name, service);
    const keepsUnready = spec.at('publishNotReadyAddresses').take();
    for (const workload of service.backends) {
      workload.services.push(service);
      workload.related.add(manifest);
      if (keepsUnready) workload.switches['cpln/publishNotReadyAddresses'] = 'true';
    }
    if (isHeadless(service))
      spec.at('clusterIP').drop('no-effect', 'its name gives one address, and no longer that of each replica');
  }
  return services;
}

function backendsOf(spec: Service['spec'], pods: LabelIndex<Workload> | undefined): Workload[] {
  if (spec.at('type').take() === 'ExternalName') {
    spec
      .at('externalName')
      .drop('host-rewritten', 'the name of this Service is replaced by its external name wherever it is a host');
    spec.at('ports').drop('no-effect', 'an external name has no ports of its own');
    return [];
  }
  const selector = spec.at('selector');
  const { [POD_NAME_LABEL]: podName, ...matchLabels } = selector.take() ?? {};
  const hasSelector = Object.keys(matchLabels).length > 0 || podName !== undefined;
  const isMeant = ({ isJob, manifest }: Workload): boolean =>
    !isJob && (podName === undefined || podName.replace(/-\d+$/, '') === manifest.name);
  const selected = hasSelector ? (pods?.select({ matchLabels }).filter(isMeant) ?? []) : [];
  if (selected.length === 0) {
    const message = hasSelector
      ? 'this Service selects no running workload of the input'
      : 'this Service has no selector, so it leads to no workload';
    selector.report('dangling-reference', message, {
      hint: 'Add its workload to the input, or correct the selector. For a server outside the cluster, use type: ExternalName.',
    });
    spec.take();
  }
  if (selected.length < 2) return selected;

  const fit = (workload: Workload): string =>
    [
      replicasOf(workload).value !== 0,
      spec.value?.ports?.every((port) => targetPortOf(port, workload) !== undefined),
      workload.manifest.name === spec.manifest.name,
      !/canary|preview/.test(workload.manifest.name),
    ]
      .map((fits) => (fits ? 0 : 1))
      .join('');
  const backends = sortedBy(selected, fit);
  const names = backends.map(({ manifest }) => manifest.name);
  selector.report(
    'several-backends',
    `this Service spreads calls over ${listed(names)}, but its name now leads to ${names[0]} alone`,
  );
  return backends;
}

/** The one replica of a StatefulSet that a Service selects, if it selects only one. */
export function replicaOf({ spec }: Service): string | undefined {
  return spec.value?.selector?.[POD_NAME_LABEL];
}

export function isHeadless({ spec }: Service): boolean {
  return spec.value?.clusterIP === 'None';
}

/** Where a Service's port ends in a workload; nothing for a port name that the workload lacks. */
export function targetPortOf({ port, targetPort }: k8s.ServicePort, workload: Workload): number | undefined {
  return portNumberOf(targetPort || port, workload);
}

export function findServicePort({ spec }: Service, port: number | string | undefined): k8s.ServicePort | undefined {
  const ports = spec.value?.ports?.filter(({ protocol = 'TCP' }) => protocol === 'TCP') ?? [];
  if (port === undefined) return ports.length === 1 ? ports[0] : undefined;
  return ports.find((each) => each.port === port || each.name === port);
}

export function hostOf({ name, gvc }: Workload): string {
  return `${name}.${gvc}.cpln.local`;
}

/** Warns of Services whose callers cannot be seen, and so could not be changed. */
export function reportUnnamedServices(workload: Workload, resolvesBare: boolean): void {
  const services = workload.services.filter(({ backends }) => backends[0] === workload);
  const service = services.find((each) => !isHeadless(each)) ?? services[0];
  if (!service || workload.services.some(({ isNamed }) => isNamed)) return;
  const moved = service.spec.value?.ports?.find((port) => targetPortOf(port, workload) !== port.port);
  if (resolvesBare && !moved && service.manifest.name === workload.name) return;
  const port = moved ?? service.spec.value?.ports?.[0];
  const target = port && targetPortOf(port, workload);
  const address = target === undefined ? hostOf(workload) : `${hostOf(workload)}:${target}`;
  metadataOf(service.manifest)
    .at('name')
    .report(
      'service-not-named',
      'nothing in the input names this Service, and a caller with its name built in needs the new address',
      { detail: address },
    );
}
