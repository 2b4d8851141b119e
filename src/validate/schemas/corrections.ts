/**
 * Where the API server's OpenAPI disagrees with the server. Fields are named `Type.field`, with the group in front
 * where two groups have a type of that name.
 */
import type { Schema } from './definitions.js';

/** Types that the server parses with code of their own. They are written out wherever they are used. */
export const SCALAR_TYPES: Readonly<Record<string, Schema>> = {
  'io.k8s.apimachinery.pkg.api.resource.Quantity': { format: 'quantity' },
  'io.k8s.apimachinery.pkg.util.intstr.IntOrString': { format: 'int-or-string' },
  'io.k8s.apimachinery.pkg.apis.meta.v1.Time': { type: 'string', format: 'date-time' },
  'io.k8s.apimachinery.pkg.apis.meta.v1.MicroTime': { type: 'string', format: 'date-time-micro' },
  'io.k8s.apimachinery.pkg.apis.meta.v1.FieldsV1': {},
  'io.k8s.apimachinery.pkg.runtime.RawExtension': {},
};

/** Published as required. The server checks values after its defaults, and takes these as zero. */
export const OMITTABLE_FIELDS: ReadonlySet<string> = new Set([
  'ControllerRevision.revision',
  'core.Event.involvedObject',
  'CSIDriver.spec',
  'CSINode.spec',
  'CSINodeSpec.drivers',
  'CustomResourceDefinitionVersion.served',
  'CustomResourceDefinitionVersion.storage',
  'DeviceCapacity.value',
  'DeviceClass.spec',
  'EndpointSlice.endpoints',
  'HTTPHeader.value',
  'ISCSIPersistentVolumeSource.lun',
  'ISCSIVolumeSource.lun',
  'LimitRangeSpec.limits',
  'NetworkPolicySpec.podSelector',
  'PodFailurePolicy.rules',
  'PodFailurePolicyOnPodConditionsPattern.status',
  'PreferredSchedulingTerm.preference',
  'PriorityClass.value',
  'resource.ResourceClaim.spec',
  'ResourceClaimTemplate.spec',
  'ResourceClaimTemplateSpec.spec',
  'ResourcePool.generation',
  'RoleRef.apiGroup',
  'ScaleIOPersistentVolumeSource.secretRef',
  'ScaleIOVolumeSource.secretRef',
  'SleepAction.seconds',
  'StatefulSetSpec.serviceName',
  'storage.TokenRequest.audience',
  'Sysctl.value',
  'TypedLocalObjectReference.kind',
  'TypedLocalObjectReference.name',
]);

/** Enums that also take `""`, for the default. */
export const ENUMS_WITH_EMPTY: ReadonlySet<string> = new Set([
  'Container.imagePullPolicy',
  'Container.terminationMessagePolicy',
  'ContainerPort.protocol',
  'core.EndpointPort.protocol',
  'CronJobSpec.concurrencyPolicy',
  'DaemonSetUpdateStrategy.type',
  'DeploymentStrategy.type',
  'DeviceToleration.effect',
  'DeviceToleration.operator',
  'EphemeralContainer.imagePullPolicy',
  'EphemeralContainer.terminationMessagePolicy',
  'HTTPGetAction.scheme',
  'PersistentVolumeSpec.persistentVolumeReclaimPolicy',
  'PodSpec.dnsPolicy',
  'PodSpec.restartPolicy',
  'ServicePort.protocol',
  'ServiceSpec.externalTrafficPolicy',
  'ServiceSpec.sessionAffinity',
  'ServiceSpec.type',
  'StatefulSetSpec.podManagementPolicy',
  'StatefulSetUpdateStrategy.type',
  'StorageClass.reclaimPolicy',
  'Toleration.effect',
  'Toleration.operator',
]);

/**
 * Fields behind a feature gate that is off in some bundled version. The server then checks their types and throws them
 * away, as it does `status`, so nothing inside is required and no enum holds. The rules take over where a gate is on.
 */
export const DISCARDED_FIELDS: ReadonlySet<string> = new Set([
  'Container.resizePolicy',
  'Container.restartPolicyRules',
  'Device.consumesCounters',
  'Device.taints',
  'DeviceCapacity.requestPolicy',
  'EnvVarSource.fileKeyRef',
  'EphemeralContainer.resizePolicy',
  'EphemeralContainer.restartPolicyRules',
  'Lifecycle.stopSignal',
  'NodeSpec.configSource',
  'PodSecurityContext.supplementalGroupsPolicy',
  'PodSpec.resourceClaims',
  'ResourceRequirements.claims',
  'ResourceSliceSpec.sharedCounters',
  'SecurityContext.procMount',
  'Volume.image',
  'VolumeProjection.clusterTrustBundle',
  'VolumeProjection.podCertificate',
]);
