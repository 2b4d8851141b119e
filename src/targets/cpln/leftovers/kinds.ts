import { each, note, SILENT, warning, type Leftovers } from './leftover.js';
import { metadata, object } from './metadata.js';
import { POD_METADATA, POD_SPEC } from './pod.js';

const NO_SETTING = note('the platform has no such setting');
const ROUTE = warning('route-differs', 'a route has no such setting');
const TEMPLATE: Leftovers = { metadata: { ...POD_METADATA, ...each('name namespace', NO_SETTING) }, spec: POD_SPEC };

const CLAIM_SPEC: Leftovers = {
  accessModes: note('each replica has a disk of its own'),
  volumeMode: warning('field-dropped', 'a volume set is always a file system').unless('Filesystem'),
  ...each('dataSource dataSourceRef volumeName selector', warning('host-data', 'a volume set starts empty')),
  resources: { '*': NO_SETTING },
  ...each('storageClassName volumeAttributesClassName', NO_SETTING),
};

const CONTROLLER: Leftovers = object({
  spec: {
    template: TEMPLATE,
    selector: note('a workload knows its own replicas'),
    ...each('revisionHistoryLimit progressDeadlineSeconds paused serviceName', NO_SETTING),
    strategy: NO_SETTING,
    updateStrategy: {
      type: warning(
        'behaviour-differs',
        'every change is rolled out at once',
        'Apply changes only when a restart is safe.',
      ).unless('RollingUpdate'),
      rollingUpdate: {
        partition: warning(
          'behaviour-differs',
          'a rollout reaches all replicas',
          'Try changes in another gvc first.',
        ).unless(0),
        '*': NO_SETTING,
      },
    },
    ordinals: {
      start: warning('behaviour-differs', 'replicas are numbered from 0', 'Check what relies on their numbers.').unless(
        0,
      ),
    },
    persistentVolumeClaimRetentionPolicy: note('volumes are kept until they are deleted'),
    volumeClaimTemplates: object({ spec: CLAIM_SPEC }),
  },
});

const JOB_SPEC: Leftovers = {
  template: TEMPLATE,
  ...each(
    'parallelism completions',
    warning(
      'behaviour-differs',
      'each run is one replica',
      'Have one run do all of the work, or start it several times.',
    ).unless(1),
  ),
  completionMode: warning(
    'behaviour-differs',
    'a run has no index',
    'Pass the index in a variable when you start it.',
  ).unless('NonIndexed'),
  ...each(
    'backoffLimit backoffLimitPerIndex maxFailedIndexes podFailurePolicy successPolicy podReplacementPolicy',
    note('only restartPolicy decides whether a failed run is tried again'),
  ),
  ...each('ttlSecondsAfterFinished selector manualSelector managedBy suspend', NO_SETTING),
};

const CLOSED = note('nothing is opened to the internet here');
const ADDRESS_LISTS = each('*-source-range *-source-ranges */inbound-cidrs', CLOSED);

const ROUTE_METADATA = metadata({
  ...each(
    '*/ingress.class *cert-manager.io/* */tls-acme */*ssl-redirect */router.tls */router.entrypoints */listen-ports */target-type */certificate-arn */managed-certificates */scheme',
    note('the platform serves each domain over HTTPS, with a certificate of its own'),
  ),
  ...each(
    '*/proxy-body-size */proxy-buffer* */proxy-request-buffering */proxy-connect-timeout */healthcheck-* */auth-realm */rewrite-target */use-regex',
    note('the platform has no such limit or setting'),
  ),
  ...each('*/proxy-read-timeout */proxy-send-timeout', note('a request may take 600 s')),
  ...ADDRESS_LISTS,
  'external-dns.*': note('DNS records are yours to point at the platform'),
  '*/backend-protocol': warning('route-differs', 'the platform speaks to a workload without TLS of its own').unless(
    'HTTP',
  ),
  ...each(
    '*ingress*/* *nginx*/* *haproxy*/* *traefik*/* *contour*/* *konghq.com/* *apisix*/* *zalando.org/* *gke.io/*',
    warning('route-differs', 'this setting of the controller is not carried over'),
  ),
});

const GATEWAY_ROUTE = object({
  spec: {
    parentRefs: ROUTE,
    rules: {
      name: NO_SETTING,
      backendRefs: { group: NO_SETTING, '*': ROUTE },
      filters: { type: note('it only names the filter'), '*': { '*': ROUTE } },
      matches: note('the rule is left out'),
      '*': ROUTE,
    },
  },
});

/** What is said of the fields that no processor takes, by kind. A field that is not here gets a general warning. */
export const LEFTOVERS: Readonly<Record<string, Leftovers>> = {
  ...Object.fromEntries(
    ['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet', 'ReplicationController'].map((kind) => [kind, CONTROLLER]),
  ),
  Pod: object({ spec: POD_SPEC }, POD_METADATA),
  Job: object({ spec: JOB_SPEC }),
  CronJob: object({
    spec: {
      ...each('startingDeadlineSeconds failedJobsHistoryLimit', NO_SETTING),
      jobTemplate: { metadata: metadata(), spec: JOB_SPEC },
    },
  }),
  ConfigMap: object({ immutable: NO_SETTING }),
  Secret: object({ immutable: NO_SETTING, type: note('the keys are kept as they are, whatever the type') }),
  ServiceAccount: object(
    {
      ...each('secrets automountServiceAccountToken', note('there is no Kubernetes API')),
      imagePullSecrets: note('no workload of the input uses this account'),
    },
    metadata({
      'azure.workload.identity/client-id': warning(
        'cloud-identity',
        'an Azure identity cannot be taken on',
        "Give the workload's identity its own role assignments through a cloud account.",
      ),
    }),
  ),
  Namespace: object({ spec: SILENT }),
  Service: object(
    {
      spec: {
        ...each(
          'clusterIP clusterIPs ipFamilies ipFamilyPolicy internalTrafficPolicy externalTrafficPolicy trafficDistribution healthCheckNodePort allocateLoadBalancerNodePorts loadBalancerClass sessionAffinityConfig externalName selector',
          NO_SETTING,
        ),
        loadBalancerSourceRanges: CLOSED,
        sessionAffinity: warning(
          'behaviour-differs',
          'a caller does not stay with one replica',
          'Keep sessions in a store that the replicas share.',
        ).unless('None'),
        ...each(
          'loadBalancerIP externalIPs',
          warning('behaviour-differs', 'the platform chooses the address', 'Point DNS at the new one.'),
        ),
        ports: { nodePort: note('there is no node to open a port on'), '*': NO_SETTING },
      },
    },
    metadata({
      ...ADDRESS_LISTS,
      ...each(
        '*load-balancer-scheme *load-balancer-internal *load-balancer-type *load-balancer-nlb-target-type',
        note('the platform has balancers of its own'),
      ),
      '*load-balancer*': warning(
        'behaviour-differs',
        "this setting of the cloud's balancer is not carried over",
        'Check whether the application relies on it.',
      ),
    }),
  ),
  PersistentVolumeClaim: object({ spec: CLAIM_SPEC }),
  PersistentVolume: object({
    spec: {
      ...each(
        'capacity accessModes claimRef persistentVolumeReclaimPolicy storageClassName volumeMode mountOptions nodeAffinity volumeAttributesClassName',
        note('only the size and file system of a bound volume are carried over'),
      ),
      '*': warning('host-data', 'the data on this volume does not move'),
    },
  }),
  StorageClass: object({ '*': note('only the file system and speed of a class are carried over') }),
  HorizontalPodAutoscaler: object({
    spec: {
      behavior: {
        '*': {
          '*': warning(
            'behaviour-differs',
            'the platform sets the pace of scaling',
            'Check that the workload copes with it.',
          ),
        },
      },
    },
  }),
  ScaledObject: object({
    spec: {
      '*': warning(
        'behaviour-differs',
        "the platform's KEDA has no such setting",
        'Check how the workload scales without it.',
      ),
    },
  }),
  Ingress: object(
    {
      spec: {
        ingressClassName: note("the platform's own router takes the place of the controller"),
        tls: note('every domain is served over HTTPS'),
        rules: { '*': ROUTE },
        defaultBackend: ROUTE,
      },
    },
    ROUTE_METADATA,
  ),
  NetworkPolicy: object({}),
  Gateway: object({ spec: { '*': note("the platform's own router takes the place of the Gateway") } }),
  HTTPRoute: GATEWAY_ROUTE,
  GRPCRoute: GATEWAY_ROUTE,
};
