import { groupOf } from '../../kubernetes/manifest.js';
import { getOrAdd } from '../../support/collections.js';
import { DAEMON_SET } from './apps/daemon-set.js';
import { DEPLOYMENT } from './apps/deployment.js';
import { REPLICA_SET } from './apps/replica-set.js';
import { STATEFUL_SET } from './apps/stateful-set.js';
import { ROLLOUT } from './argo/rollout.js';
import { HORIZONTAL_POD_AUTOSCALER } from './autoscaling/horizontal-pod-autoscaler.js';
import { INGRESS_CLASS_PARAMS } from './aws/ingress-class-params.js';
import { CRON_JOB } from './batch/cron-job.js';
import { JOB } from './batch/job.js';
import { HTTP_PROXY } from './contour/http-proxy.js';
import { CONFIG_MAP } from './core/config-map.js';
import { NAMESPACE } from './core/namespace.js';
import { PERSISTENT_VOLUME_CLAIM } from './core/persistent-volume-claim.js';
import { PERSISTENT_VOLUME } from './core/persistent-volume.js';
import { POD } from './core/pod.js';
import { REPLICATION_CONTROLLER } from './core/replication-controller.js';
import { SECRET } from './core/secret.js';
import { SERVICE_ACCOUNT } from './core/service-account.js';
import { SERVICE } from './core/service.js';
import { GATEWAY_CLASS } from './gateway-api/gateway-class.js';
import { GATEWAY } from './gateway-api/gateway.js';
import { GRPC_ROUTE } from './gateway-api/grpc-route.js';
import { HTTP_ROUTE } from './gateway-api/http-route.js';
import { REFERENCE_GRANT } from './gateway-api/reference-grant.js';
import { TCP_ROUTE, TLS_ROUTE } from './gateway-api/tcp-route.js';
import { DESTINATION_RULE } from './istio/destination-rule.js';
import { ISTIO_GATEWAY } from './istio/gateway.js';
import { VIRTUAL_SERVICE } from './istio/virtual-service.js';
import { SCALED_JOB } from './keda/scaled-job.js';
import { SCALED_OBJECT } from './keda/scaled-object.js';
import { CLUSTER_TRIGGER_AUTHENTICATION, TRIGGER_AUTHENTICATION } from './keda/trigger-authentication.js';
import type { Kind } from './kind.js';
import { DOMAIN_MAPPING } from './knative/domain-mapping.js';
import { KNATIVE_SERVICE } from './knative/service.js';
import { LEFT_OUT_KINDS } from './left-out.js';
import { INGRESS_CLASS } from './networking/ingress-class.js';
import { INGRESS } from './networking/ingress.js';
import { NETWORK_POLICY } from './networking/network-policy.js';
import { DEPLOYMENT_CONFIG } from './openshift/deployment-config.js';
import { IMAGE_STREAM } from './openshift/image-stream.js';
import { OPENSHIFT_ROUTE } from './openshift/route.js';
import { DATABASE_KINDS } from './operators/databases.js';
import { CLUSTER_ROLE_BINDING, ROLE_BINDING } from './rbac/role-binding.js';
import { CERTIFICATE } from './secrets/certificate.js';
import { EXTERNAL_SECRET } from './secrets/external-secret.js';
import { SEALED_SECRET } from './secrets/sealed-secret.js';
import { SECRET_PROVIDER_CLASS } from './secrets/secret-provider-class.js';
import { STORAGE_CLASS } from './storage/storage-class.js';
import { INGRESS_ROUTE } from './traefik/ingress-route.js';
import { MIDDLEWARE } from './traefik/middleware.js';
import { TLS_OPTION } from './traefik/tls-option.js';
import { TRAEFIK_SERVICE } from './traefik/traefik-service.js';

/** Every kind that a conversion knows, in the order of the docs. */
export const KINDS: readonly Kind[] = [
  DEPLOYMENT,
  REPLICA_SET,
  REPLICATION_CONTROLLER,
  ROLLOUT,
  DEPLOYMENT_CONFIG,
  KNATIVE_SERVICE,
  STATEFUL_SET,
  DAEMON_SET,
  POD,
  JOB,
  CRON_JOB,
  SCALED_JOB,
  CONFIG_MAP,
  SECRET,
  EXTERNAL_SECRET,
  SEALED_SECRET,
  SECRET_PROVIDER_CLASS,
  CERTIFICATE,
  SERVICE,
  SERVICE_ACCOUNT,
  NAMESPACE,
  PERSISTENT_VOLUME_CLAIM,
  PERSISTENT_VOLUME,
  STORAGE_CLASS,
  HORIZONTAL_POD_AUTOSCALER,
  SCALED_OBJECT,
  INGRESS,
  HTTP_ROUTE,
  GRPC_ROUTE,
  TCP_ROUTE,
  TLS_ROUTE,
  GATEWAY,
  INGRESS_ROUTE,
  MIDDLEWARE,
  TRAEFIK_SERVICE,
  OPENSHIFT_ROUTE,
  VIRTUAL_SERVICE,
  ISTIO_GATEWAY,
  DESTINATION_RULE,
  HTTP_PROXY,
  DOMAIN_MAPPING,
  NETWORK_POLICY,
  ROLE_BINDING,
  CLUSTER_ROLE_BINDING,
  INGRESS_CLASS,
  INGRESS_CLASS_PARAMS,
  GATEWAY_CLASS,
  REFERENCE_GRANT,
  TLS_OPTION,
  IMAGE_STREAM,
  TRIGGER_AUTHENTICATION,
  CLUSTER_TRIGGER_AUTHENTICATION,
  ...DATABASE_KINDS,
  ...LEFT_OUT_KINDS,
];

const BY_NAME_AND_GROUP = new Map<string, Map<string, Kind>>();
for (const kind of KINDS) {
  const byGroup = getOrAdd(BY_NAME_AND_GROUP, kind.name, () => new Map<string, Kind>());
  for (const group of kind.groups) {
    if (byGroup.has(group)) throw new Error(`the kind ${group}/${kind.name} is registered twice`);
    byGroup.set(group, kind);
  }
}

/** The kind of an object, or of what a reference points at. */
export function kindOf({ apiVersion, kind }: { apiVersion: string; kind: string }): Kind | undefined {
  return BY_NAME_AND_GROUP.get(kind)?.get(groupOf(apiVersion));
}
