apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 3
  minReadySeconds: 5
  progressDeadlineSeconds: 120
  revisionHistoryLimit: 3
  strategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 25%, maxUnavailable: 0 } }
  selector:
    matchLabels: { app: web }
    matchExpressions: [{ key: tier, operator: In, values: [front, edge] }, { key: legacy, operator: DoesNotExist }]
  template:
    metadata:
      labels: { app: web, tier: front }
      annotations: { example.com/checksum: 3f2a }
    spec:
      restartPolicy: Always
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: zone
          whenUnsatisfiable: DoNotSchedule
          labelSelector: { matchLabels: { app: web } }
          matchLabelKeys: [pod-template-hash]
      containers: [{ name: app, image: example/app:1, ports: [{ containerPort: 80 }] }]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: db }
spec:
  serviceName: db
  replicas: 2
  minReadySeconds: 5
  revisionHistoryLimit: 3
  podManagementPolicy: Parallel
  ordinals: { start: 1 }
  updateStrategy: { type: RollingUpdate, rollingUpdate: { partition: 1 } }
  persistentVolumeClaimRetentionPolicy: { whenDeleted: Delete, whenScaled: Retain }
  selector: { matchLabels: { app: db } }
  template:
    metadata: { labels: { app: db } }
    spec:
      volumes: [{ name: settings, configMap: { name: db } }]
      containers:
        - name: db
          image: example/db:1
          volumeMounts: [{ name: data, mountPath: /data }, { name: settings, mountPath: /etc/db }]
  volumeClaimTemplates:
    - metadata: { name: data, labels: { app: db } }
      spec: { accessModes: [ReadWriteOnce], storageClassName: fast, resources: { requests: { storage: 10Gi } } }
    - metadata: { name: spare }
      spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: agent }
spec:
  minReadySeconds: 5
  revisionHistoryLimit: 3
  updateStrategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 1, maxUnavailable: 0% } }
  selector: { matchLabels: { app: agent } }
  template:
    metadata: { labels: { app: agent } }
    spec:
      hostNetwork: true
      containers: [{ name: agent, image: example/agent:1, ports: [{ containerPort: 9100 }] }]
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: { name: web-1 }
spec:
  replicas: 2
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec: { containers: [{ name: app, image: example/app:1 }] }
---
apiVersion: v1
kind: ReplicationController
metadata: { name: web }
spec:
  replicas: 2
  selector: { app: web }
  template:
    metadata: { labels: { app: web } }
    spec: { containers: [{ name: app, image: example/app:1 }] }
---
apiVersion: apps/v1
kind: ControllerRevision
metadata: { name: db-1 }
revision: 1
data: { spec: {} }
---
apiVersion: batch/v1
kind: Job
metadata: { name: indexed }
spec:
  completionMode: Indexed
  completions: 10
  parallelism: 2
  activeDeadlineSeconds: 600
  ttlSecondsAfterFinished: 60
  backoffLimitPerIndex: 1
  maxFailedIndexes: 5
  podReplacementPolicy: Failed
  podFailurePolicy:
    rules:
      - { action: FailIndex, onExitCodes: { containerName: work, operator: In, values: [1, 42] } }
      - { action: Ignore, onPodConditions: [{ type: DisruptionTarget, status: 'True' }] }
  template:
    spec: { restartPolicy: Never, containers: [{ name: work, image: example/work:1 }] }
---
apiVersion: batch/v1
kind: Job
metadata: { name: quorum }
spec:
  completionMode: Indexed
  completions: 5
  managedBy: example.com/queue
  successPolicy: { rules: [{ succeededIndexes: '0,2-3', succeededCount: 2 }, { succeededCount: 4 }] }
  template:
    metadata: { labels: { job-name: quorum } }
    spec: { restartPolicy: OnFailure, containers: [{ name: work, image: example/work:1 }] }
---
apiVersion: batch/v1
kind: Job
metadata: { name: manual }
spec:
  backoffLimit: 2
  manualSelector: true
  selector: { matchLabels: { app: work } }
  template:
    metadata: { labels: { app: work } }
    spec: { restartPolicy: Never, containers: [{ name: work, image: example/work:1 }] }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: report }
spec:
  schedule: '*/15 8-18 1,15 jan-jun mon-fri'
  timeZone: Europe/Berlin
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 60
  successfulJobsHistoryLimit: 1
  failedJobsHistoryLimit: 2
  jobTemplate:
    metadata: { labels: { app: report } }
    spec:
      backoffLimit: 1
      podFailurePolicy: { rules: [{ action: Count, onPodConditions: [{ type: DisruptionTarget, status: 'True' }] }] }
      template:
        spec: { restartPolicy: Never, containers: [{ name: report, image: example/report:1 }] }
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: { name: simple }
spec:
  scaleTargetRef: { apiVersion: v1, kind: ReplicationController, name: web }
  maxReplicas: 5
  targetCPUUtilizationPercentage: 70
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: web }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 70 } } }
    - { type: ContainerResource, containerResource: { name: memory, container: app, target: { type: AverageValue, averageValue: 1Gi } } }
    - { type: Pods, pods: { metric: { name: requests }, target: { type: AverageValue, averageValue: 100 } } }
    - type: Object
      object:
        describedObject: { apiVersion: networking.k8s.io/v1, kind: Ingress, name: web }
        metric: { name: hits }
        target: { type: Value, value: 2k }
    - type: External
      external: { metric: { name: queue, selector: { matchLabels: { queue: orders } } }, target: { type: Value, value: 30 } }
  behavior:
    scaleUp: { selectPolicy: Max, policies: [{ type: Pods, value: 4, periodSeconds: 60 }] }
    scaleDown: { stabilizationWindowSeconds: 300 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: web }
spec:
  minAvailable: 50%
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector: { matchLabels: { app: web } }
