import type { Code } from '../../diagnostics/catalogue/index.js';
import type { ObjectHeader } from '../../diagnostics/finding.js';
import { groupOf, type Manifest } from '../../kubernetes/manifest.js';
import { WORKLOAD_GROUPS } from '../../kubernetes/pod-template.js';
import type { Secret } from '../../kubernetes/types.generated.js';
import type { TargetInput } from '../target.js';
import { metadataOf } from './annotations.js';

const GATEWAY_API = 'gateway.networking.k8s.io';

/** The kinds that are converted or consulted, with their API groups. */
export const USED_KINDS: ReadonlyMap<string, string> = new Map([
  ...WORKLOAD_GROUPS,
  ['ConfigMap', ''],
  ['Secret', ''],
  ['Service', ''],
  ['ServiceAccount', ''],
  ['Namespace', ''],
  ['PersistentVolumeClaim', ''],
  ['PersistentVolume', ''],
  ['StorageClass', 'storage.k8s.io'],
  ['HorizontalPodAutoscaler', 'autoscaling'],
  ['ScaledObject', 'keda.sh'],
  ['Ingress', 'networking.k8s.io'],
  ['NetworkPolicy', 'networking.k8s.io'],
  ['Gateway', GATEWAY_API],
  ['HTTPRoute', GATEWAY_API],
  ['GRPCRoute', GATEWAY_API],
]);

/** What becomes of the other kinds. One that is in no row is reported as not converted. */
export const OTHER_KINDS: readonly { kinds: readonly string[]; code: Code; reason: string; hint?: string }[] = [
  {
    kinds: ['Role', 'RoleBinding', 'ClusterRole', 'ClusterRoleBinding'],
    code: 'kind-not-needed',
    reason: 'workloads have no Kubernetes API to be given rights to',
  },
  {
    kinds: [
      'PodDisruptionBudget',
      'PriorityClass',
      'RuntimeClass',
      'PodSecurityPolicy',
      'Node',
      'CSIDriver',
      'ResourceQuota',
    ],
    code: 'kind-not-needed',
    reason: 'the platform runs the nodes',
  },
  {
    kinds: ['IngressClass', 'GatewayClass', 'ReferenceGrant', 'Certificate', 'Issuer', 'ClusterIssuer'],
    code: 'kind-not-needed',
    reason:
      "the platform routes domains and issues their certificates; a mounted certificate's Secret is reported where it is used",
  },
  {
    kinds: ['Endpoints', 'EndpointSlice', 'Event', 'Lease', 'ControllerRevision', 'CustomResourceDefinition'],
    code: 'kind-not-needed',
    reason: 'only a cluster has a use for it',
  },
  {
    kinds: ['LimitRange'],
    code: 'kind-not-converted',
    reason: 'its defaults are not applied',
    hint: 'Pass them as --default-cpu and --default-memory.',
  },
  {
    kinds: ['ServiceMonitor', 'PodMonitor'],
    code: 'kind-not-converted',
    reason: 'the platform scrapes metrics by itself',
    hint: 'Annotate the pod with prometheus.io/scrape: "true" and prometheus.io/port.',
  },
  {
    kinds: ['ExternalSecret', 'SealedSecret', 'SecretProviderClass'],
    code: 'kind-not-converted',
    reason: 'its values are not in the input',
    hint: 'Create the secret on Control Plane. The warning where it is used gives the name.',
  },
];

/** What each kind makes. Any other owner only decides when an object is deleted. */
const MADE_BY: ReadonlyMap<string, readonly string[]> = new Map<string, readonly string[]>([
  ['Deployment', ['ReplicaSet', 'Pod']],
  ['CronJob', ['Job']],
  ['ScaledObject', ['HorizontalPodAutoscaler']],
  ['Gateway', ['Deployment', 'Service', 'ServiceAccount', 'HorizontalPodAutoscaler']],
  ...['ReplicaSet', 'ReplicationController', 'StatefulSet', 'DaemonSet', 'Job'].map((kind) => [kind, ['Pod']] as const),
]);

export function isUsedKind({ apiVersion, kind }: ObjectHeader): boolean {
  const group = groupOf(apiVersion);
  return USED_KINDS.has(kind) && (USED_KINDS.get(kind) === group || group === 'extensions');
}

/** Parts the objects to convert from the rest, and reports each of the rest. */
export async function sortObjects({
  manifests,
  schemas,
  customSchemas,
}: TargetInput): Promise<{ used: Manifest[]; others: Manifest[] }> {
  const [used, others]: [Manifest[], Manifest[]] = [[], []];
  let present: Set<string> | undefined;
  const isPresent = (kind: string, namespace: string, name: string): boolean =>
    (present ??= new Set(manifests.map((each) => `${each.kind}/${each.namespace}/${each.name}`))).has(
      `${kind}/${namespace}/${name}`,
    );

  for (const manifest of manifests) {
    const kind = manifest.root<{ kind: string }>().at('kind');
    const isUsed = isUsedKind(manifest.header);
    // Processors rely on the types of what they read.
    if (
      isUsed &&
      (!schemas.isCustom(manifest) || (await customSchemas()).schemaOf(manifest.header.apiVersion, manifest.kind))
    ) {
      const maker = makerOf(manifest, isPresent);
      if (maker) kind.report('cluster-made', `left out: ${maker} makes it`);
      else used.push(manifest);
      continue;
    }
    others.push(manifest);
    const row = OTHER_KINDS.find(({ kinds }) => kinds.includes(manifest.kind));
    const reason = row?.reason ?? (isUsed ? 'this version of it is not known' : 'Control Plane has nothing like it');
    kind.report(row?.code ?? 'kind-not-converted', `${manifest.kind} is left out: ${reason}`, { hint: row?.hint });
  }
  return { used, others };
}

/** Who makes an object that is in a dump of a cluster, but was never deployed as such. */
function makerOf(
  manifest: Manifest,
  isPresent: (kind: string, namespace: string, name: string) => boolean,
): string | undefined {
  const { kind, name, namespace } = manifest;
  const owner = metadataOf(manifest).value?.ownerReferences?.find(
    (each) => each.controller !== false && MADE_BY.get(each.kind)?.includes(kind),
  );
  if (owner) {
    // A dump without ReplicaSets still has each pod's Deployment, whose name lacks only the hash.
    const deployment = owner.kind === 'ReplicaSet' ? owner.name.replace(/-[^-]+$/, '') : undefined;
    if (isPresent(owner.kind, namespace, owner.name) || (deployment && isPresent('Deployment', namespace, deployment)))
      return `its ${owner.kind}`;
  }
  if (kind === 'ConfigMap' && /^(?:kube-root-ca\.crt|openshift-service-ca\.crt|istio-ca-root-cert)$/.test(name))
    return 'the cluster';
  if (kind === 'Service' && name === 'kubernetes' && namespace === 'default') return 'the cluster';
  const type = kind === 'Secret' ? manifest.root<Secret>().value.type : undefined;
  if (type === 'kubernetes.io/service-account-token' || type === 'bootstrap.kubernetes.io/token') return 'the cluster';
  return type?.startsWith('helm.sh/release') ? 'Helm' : undefined;
}
