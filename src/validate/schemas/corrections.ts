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
  'ImageVolumeSource.pullPolicy',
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
 * Fields whose content is type-checked and then thrown away, so that nothing inside is required and no enum holds.
 * Besides `status`, they are behind a feature gate that is off.
 */
export const DISCARDED_FIELDS: ReadonlySet<string> = new Set([
  'Container.restartPolicyRules',
  'EphemeralContainer.restartPolicyRules',
  'Lifecycle.stopSignal',
  'NodeSpec.configSource',
  'VolumeProjection.clusterTrustBundle',
  'VolumeProjection.podCertificate',
]);
