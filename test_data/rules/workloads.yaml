Deployment/web:
  - { set: { spec: null }, error: required-value, at: '' }

Deployment/web spec:
  - { set: { replicas: -1 }, error: invalid-value }
  - { set: { template.metadata.labels.app: api }, error: selector-mismatch, at: template.metadata.labels }
  - { set: { template.metadata.labels.legacy: 'true' }, error: selector-mismatch, at: template.metadata.labels }
  - { set: { selector: {} }, error: invalid-value }
  - { set: { template.spec.restartPolicy: Never }, error: unsupported-value }
  - { set: { template.spec.activeDeadlineSeconds: 60 }, error: forbidden-field }
  - { set: { strategy.type: Recreate }, error: forbidden-field, at: strategy.rollingUpdate }
  - { set: { strategy.rollingUpdate.maxSurge: 0% }, error: invalid-value, at: strategy.rollingUpdate.maxUnavailable }
  - { set: { strategy.rollingUpdate.maxSurge: '1' }, error: invalid-value }
  - { set: { strategy.rollingUpdate.maxSurge: 150% } }
  - { set: { strategy.rollingUpdate.maxUnavailable: 150% }, error: invalid-value }
  - { set: { progressDeadlineSeconds: 5 }, error: invalid-value }
  - { set: { minReadySeconds: 600, progressDeadlineSeconds: null }, error: invalid-value }

DaemonSet/agent spec.updateStrategy:
  - { set: { rollingUpdate.maxUnavailable: null }, error: invalid-value, at: rollingUpdate.maxSurge }
  - { set: { rollingUpdate.maxSurge: 0 }, error: invalid-value, at: rollingUpdate.maxUnavailable }
  - { set: { type: OnDelete, rollingUpdate.maxSurge: 0 } }

ReplicationController/web spec:
  - { set: { selector: null } }
  - { set: { selector.app: api }, error: selector-mismatch, at: template.metadata.labels }

StatefulSet/db spec:
  - { set: { serviceName: db.main }, error: invalid-value }
  - { set: { serviceName: db.main }, version: '1.32' }
  - { set: { template.spec.containers.0.volumeMounts.0.name: dat }, error: undeclared-name }
  - { set: { template.spec.containers.0.volumeMounts.0.name: dat }, version: '1.33' }
  - { set: { template.spec.hostname: Not_Used } }
  - { set: { volumeClaimTemplates.0.spec.resources: null }, error: required-value, at: volumeClaimTemplates.0.spec }
  - { set: { volumeClaimTemplates.1.metadata.name: spare.disk }, error: invalid-value }
  - { set: { template.spec.volumes.1: { name: data, emptyDir: {} } } }
  - { set: { template.spec.volumes.1: { name: data, configMap: {} } } }
  - { set: { volumeClaimTemplates.1.metadata.name: data } }
  - { set: { updateStrategy.type: OnDelete }, error: forbidden-field, at: updateStrategy.rollingUpdate }
  - { set: { ordinals.start: -1 }, error: invalid-value }
  - { set: { persistentVolumeClaimRetentionPolicy.whenScaled: Keep }, error: unsupported-value }

Job/manual spec:
  - { set: { template.spec.restartPolicy: null }, error: required-value, at: template.spec }
  - { set: { template.spec.restartPolicy: Always }, error: unsupported-value }
  - { set: { backoffLimit: -1 }, error: invalid-value }
  - { set: { manualSelector: false }, error: invalid-value, at: selector }
  - { set: { selector: null }, error: required-value, at: '' }
  - { set: { selector.matchLabels.app: other }, error: selector-mismatch, at: template.metadata.labels }
  - { set: { backoffLimitPerIndex: 1 }, error: forbidden-field }

Job/quorum:
  - { set: { metadata.name: quorum.a, spec.template.metadata: null }, error: invalid-value }
  - { set: { metadata.name: a-name-that-is-one-character-longer-than-a-label-value-may-be-64, spec.template.metadata: null }, error: invalid-value }
  - { set: { spec.template.metadata.labels.job-name: other }, error: invalid-value }
  - { set: { spec.managedBy: queue }, error: invalid-value }
  - { set: { spec.managedBy: queue }, version: '1.31' }
  - { set: { spec.successPolicy.rules.0.succeededIndexes: '0,2-5' }, error: invalid-value }
  - { set: { spec.successPolicy.rules.0.succeededIndexes: '3,1' }, error: invalid-value }
  - { set: { spec.successPolicy.rules.0.succeededCount: 4 }, error: invalid-value }
  - { set: { spec.completionMode: NonIndexed }, error: forbidden-field, at: spec.successPolicy }

Job/indexed spec:
  - { set: { completions: null }, error: required-value, at: '' }
  - { set: { maxFailedIndexes: 11 }, error: invalid-value }
  - { set: { completions: 100001, parallelism: 10001 }, error: invalid-value, at: parallelism }
  - { set: { template.spec.restartPolicy: OnFailure }, error: invalid-value }
  - { set: { podReplacementPolicy: TerminatingOrFailed }, error: invalid-value }
  - { set: { podFailurePolicy.rules.0.onExitCodes.containerName: other }, error: undeclared-name }
  - { set: { podFailurePolicy.rules.0.onExitCodes.values: [0] }, error: invalid-value }
  - { set: { podFailurePolicy.rules.0.onExitCodes.values: [2, 1] }, error: invalid-value }
  - { set: { backoffLimitPerIndex: null, maxFailedIndexes: null }, error: invalid-value, at: podFailurePolicy.rules.0.action }

CronJob/report:
  - { set: { metadata.name: a-name-that-leaves-too-little-room-for-its-jobs-at-53 }, error: invalid-value }

CronJob/report spec:
  - { set: { schedule: '0 0 * * 7' }, error: invalid-value }
  - { set: { schedule: '0 0 3 * * *' }, error: invalid-value }
  - { set: { schedule: 'CRON_TZ=UTC 0 3 * * *' }, error: invalid-value }
  - { set: { schedule: '@every 1d' }, error: invalid-value }
  - { set: { schedule: '@every 1h30m' } }
  - { set: { schedule: '5/10 ? * * SUN' } }
  - { set: { timeZone: europe/berlin }, error: invalid-value }
  - { set: { timeZone: Local }, error: invalid-value }
  - { set: { timeZone: '' }, error: invalid-value }
  - { set: { timeZone: Etc/GMT+5 } }
  - { set: { timeZone: US/Eastern } }
  - { set: { jobTemplate.spec.selector: {} }, error: forbidden-field }
  - { set: { jobTemplate.spec.podFailurePolicy.rules.0.onPodConditions.0.status: null } }
  - { set: { jobTemplate.spec.podFailurePolicy.rules.0.onPodConditions.0.status: '' }, error: required-value, version: '1.33' }

HorizontalPodAutoscaler/simple spec:
  - { set: { targetCPUUtilizationPercentage: 0 }, error: invalid-value }

HorizontalPodAutoscaler/web spec:
  - { set: { minReplicas: 0 }, error: invalid-value }
  - { set: { maxReplicas: 1 }, error: invalid-value }
  - { set: { scaleTargetRef.apiVersion: null }, error: required-value, at: scaleTargetRef }
  - { set: { scaleTargetRef.apiVersion: null }, version: '1.33' }
  - { set: { scaleTargetRef.apiVersion: v1 }, error: invalid-value }
  - { set: { metrics.0.type: resource }, error: unsupported-value }
  - { set: { metrics.0.type: Pods }, error: required-value, at: metrics.0 }
  - { set: { metrics.0.resource.target.averageValue: 1 }, error: forbidden-field }
  - { set: { metrics.1.containerResource.name: disk }, error: invalid-value }
  - { set: { metrics.2.pods.target: { type: Value, value: 1 } }, error: required-value }
  - { set: { metrics.3.object.target.value: 0 }, error: invalid-value }
  - { set: { metrics.4.external.target.averageValue: 1 }, error: forbidden-field }
  - { set: { behavior.scaleDown.stabilizationWindowSeconds: 3601 }, error: invalid-value }
  - { set: { behavior.scaleUp.policies.0.periodSeconds: 1801 }, error: invalid-value }
  - { set: { behavior.scaleUp.policies: [] }, error: required-value }

PodDisruptionBudget/web spec:
  - { set: { maxUnavailable: 1 }, error: forbidden-field }
  - { set: { minAvailable: 101% }, error: invalid-value }

ControllerRevision/db-1:
  - { set: { data: text }, error: invalid-value }
  - { set: { data: text }, version: '1.30' }
