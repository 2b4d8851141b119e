Role/shop:Reader rules.0:
  - { set: { verbs: [] }, error: required-value }
  - { set: { apiGroups: null }, error: required-value, at: '' }
  - { set: { nonResourceURLs: [/healthz] }, error: forbidden-field }

ClusterRole/monitor:
  - { set: { rules.0.resources: [pods] }, error: forbidden-field, at: rules.0.nonResourceURLs }
  - { set: { aggregationRule: {} }, error: required-value }

RoleBinding/readers:
  - { set: { roleRef.apiGroup: rbac.authorization.k8s.io/v1 }, error: unsupported-value }
  - { set: { subjects.0.kind: serviceaccount }, error: unsupported-value }
  - { set: { subjects.0.apiGroup: rbac.authorization.k8s.io }, error: forbidden-field }
  - { set: { subjects.0.name: Web }, error: invalid-value }

ClusterRoleBinding/monitors:
  - { set: { roleRef.kind: Role }, error: unsupported-value }
  - { set: { subjects.0.namespace: null }, error: required-value, at: subjects.0 }

ResourceQuota/all spec:
  - { set: { hard.services: 1500m }, error: invalid-value }
  - { set: { hard.deployments: 5 }, error: invalid-value }

ResourceQuota/scoped spec:
  - { set: { scopes.1: BestEffort }, error: invalid-value }
  - { set: { scopes.1: Terminating }, error: invalid-value }
  - { set: { scopeSelector.matchExpressions.1.operator: DoesNotExist }, error: invalid-value }

LimitRange/sizes spec.limits:
  - { set: { 0.min.cpu: 300m }, error: invalid-value }
  - { set: { 0.default.cpu: 3 }, error: invalid-value }
  - { set: { 0.maxLimitRequestRatio.cpu: 21 }, error: invalid-value }
  - { set: { 0.default: null, 0.max: { example.com/gpu: 2 } }, error: invalid-value, at: 0.defaultRequest.example.com/gpu }
  - { set: { 1.default: { cpu: 1 } }, error: forbidden-field }
  - { set: { 1.type: Container }, error: duplicate-value }
  - { set: { 2.min: null }, error: required-value, at: '2' }

Node/node-1 spec:
  - { set: { taints.1.effect: NoSchedule }, error: duplicate-value, at: taints.1.key }
  - { set: { podCIDRs.1: 10.2.0.0/24 }, error: invalid-value, at: podCIDRs }

PriorityClass/high:
  - { set: { metadata.name: system-urgent }, error: invalid-value }
  - { set: { value: 1000000001 }, error: invalid-value }

RuntimeClass/sandbox:
  - { set: { handler: run.sc }, error: invalid-value }

Lease/leader:
  - { set: { spec.leaseDurationSeconds: 0 }, error: invalid-value }

CertificateSigningRequest/web spec:
  - { set: { request: aGVsbG8= }, error: invalid-value }
  - { set: { signerName: signer }, error: invalid-value }

APIService/v1beta1.metrics.example.com:
  - { set: { spec.version: v1 }, error: invalid-value, at: metadata.name }
  - { set: { spec.caBundle: aGVsbG8= }, error: forbidden-field, at: spec.insecureSkipTLSVerify }

FlowSchema/batch spec:
  - { set: { matchingPrecedence: 1 }, error: invalid-value }
  - { set: { rules.0.resourceRules.0.verbs: ['*', get] }, error: invalid-value }
  - { set: { rules.0.nonResourceRules.0.nonResourceURLs.0: /a/*/b }, error: invalid-value }

PriorityLevelConfiguration/batch spec.limited:
  - { set: { limitResponse.queuing.handSize: 17 }, error: invalid-value }
  - { set: { limitResponse.type: Reject }, error: forbidden-field, at: limitResponse.queuing }

ResourceClaim/shared-gpu spec.devices:
  - { set: { constraints.0.requests.0: third }, error: undeclared-name }
  - { set: { requests.0.exactly.allocationMode: All }, error: forbidden-field, at: requests.0.exactly.count }

ValidatingWebhookConfiguration/guard webhooks.0:
  - { set: { name: example.com }, error: invalid-value }
  - { set: { sideEffects: Unknown }, error: unsupported-value }
  - { set: { timeoutSeconds: 31 }, error: invalid-value }
  - { set: { admissionReviewVersions: [v2] }, error: invalid-value }
  - { set: { clientConfig.url: https://guard.example.com }, error: forbidden-field }
  - { set: { clientConfig.service.path: /Validate }, error: invalid-value }
  - { set: { rules.0.apiGroups.1: '*' }, error: invalid-value, at: rules.0.apiGroups }
  - { set: { rules.0.resources: ['*', pods] }, error: invalid-value }
  - { set: { rules.0.resources: [pods, '*'] } }
  - { set: { rules.0.resources: [pods/*, pods/exec] }, error: invalid-value }

MutatingWebhookConfiguration/defaults webhooks.0:
  - { set: { clientConfig.url: http://defaults.example.com }, error: invalid-value }
  - { set: { clientConfig.url: 'https://defaults.example.com/?a=b' }, error: invalid-value }

ValidatingAdmissionPolicy/replicas spec:
  - { set: { validations: null, auditAnnotations: null }, error: required-value, at: '' }
  - { set: { validations.0.reason: Denied }, error: unsupported-value }
  - { set: { variables.0.name: my-count }, error: invalid-value }

ValidatingAdmissionPolicyBinding/replicas spec:
  - { set: { validationActions: [Deny, Warn] }, error: invalid-value }
  - { set: { paramRef.selector: {} }, error: forbidden-field }

ResourceQuota/all:
  - { set: { spec: { hard: { requests.storage: 1Ti }, scopes: [VolumeAttributesClass] } } }
  - { set: { spec: { hard: { pods: 1 }, scopes: [VolumeAttributesClass] } }, error: invalid-value, at: spec.scopes.0 }
