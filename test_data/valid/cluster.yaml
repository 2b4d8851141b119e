apiVersion: v1
kind: Namespace
metadata: { name: shop }
spec: { finalizers: [kubernetes, example.com/cleanup] }
---
apiVersion: v1
kind: Node
metadata: { name: node-1 }
spec:
  podCIDR: 10.1.0.0/24
  podCIDRs: [10.1.0.0/24, '2001:db8:1::/64']
  taints: [{ key: example.com/spot, value: 'true', effect: NoSchedule }, { key: example.com/spot, effect: NoExecute }]
status: { capacity: { cpu: 4, pods: 110 } }
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: all }
spec:
  hard: { requests.cpu: 10, limits.memory: 20Gi, services: 5, requests.storage: 1Ti, count/jobs.batch: 10, requests.example.com/gpu: 2 }
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: scoped }
spec:
  hard: { pods: 10, cpu: 4 }
  scopes: [NotTerminating, NotBestEffort]
  scopeSelector:
    matchExpressions: [{ scopeName: PriorityClass, operator: In, values: [high] }, { scopeName: CrossNamespacePodAffinity, operator: Exists }]
---
apiVersion: v1
kind: LimitRange
metadata: { name: sizes }
spec:
  limits:
    - type: Container
      min: { cpu: 100m, memory: 64Mi }
      defaultRequest: { cpu: 200m, example.com/gpu: 1 }
      default: { cpu: 500m, example.com/gpu: 1 }
      max: { cpu: 2, memory: 4Gi }
      maxLimitRequestRatio: { cpu: 4 }
    - { type: Pod, max: { cpu: 4 } }
    - { type: PersistentVolumeClaim, min: { storage: 1Gi } }
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: high }
value: 1000
preemptionPolicy: Never
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: { name: sandbox }
handler: runsc
overhead: { podFixed: { cpu: 50m, memory: 16Mi } }
scheduling: { nodeSelector: { sandbox: 'true' }, tolerations: [{ key: sandbox, operator: Exists }] }
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: { name: leader }
spec: { holderIdentity: web-1, leaseDurationSeconds: 15, leaseTransitions: 0, renewTime: '2024-01-15T10:00:00.000000Z' }
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: { name: v1beta1.metrics.example.com }
spec:
  group: metrics.example.com
  version: v1beta1
  groupPriorityMinimum: 100
  versionPriority: 100
  insecureSkipTLSVerify: true
  service: { name: metrics, namespace: monitoring, port: 443 }
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: { name: batch }
spec:
  matchingPrecedence: 5000
  priorityLevelConfiguration: { name: batch }
  distinguisherMethod: { type: ByUser }
  rules:
    - subjects:
        - { kind: ServiceAccount, serviceAccount: { name: '*', namespace: batch } }
        - { kind: Group, group: { name: batch } }
      resourceRules: [{ verbs: [get, list], apiGroups: ['*'], resources: [pods], namespaces: [batch], clusterScope: true }]
      nonResourceRules: [{ verbs: ['*'], nonResourceURLs: [/healthz, /metrics/*] }]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: { name: batch }
spec:
  type: Limited
  limited:
    nominalConcurrencyShares: 10
    lendablePercent: 50
    borrowingLimitPercent: 100
    limitResponse: { type: Queue, queuing: { queues: 16, handSize: 4, queueLengthLimit: 50 } }
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: { name: gpu.example.com }
spec:
  selectors: [{ cel: { expression: device.driver == "gpu.example.com" } }]
  config: [{ opaque: { driver: gpu.example.com, parameters: { sharing: none } } }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: { name: shared-gpu }
spec:
  devices:
    requests:
      - { name: first, exactly: { deviceClassName: gpu.example.com, allocationMode: ExactCount, count: 2 } }
      - { name: second, firstAvailable: [{ name: large, deviceClassName: gpu.example.com, allocationMode: All }] }
    constraints: [{ requests: [first, second/large], matchAttribute: example.com/numa }]
    config: [{ requests: [first], opaque: { driver: gpu.example.com, parameters: { sharing: none } } }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: { name: nic }
spec:
  metadata: { labels: { app: web } }
  spec: { devices: { requests: [{ name: nic, exactly: { deviceClassName: nic.example.com } }] } }
