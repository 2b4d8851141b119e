apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: { name: guard }
webhooks:
  - name: guard.example.com
    admissionReviewVersions: [v1, v1beta1]
    sideEffects: None
    failurePolicy: Ignore
    timeoutSeconds: 5
    clientConfig: { service: { name: guard, namespace: guard, path: /validate/pods, port: 8443 } }
    namespaceSelector: { matchLabels: { guarded: 'true' } }
    matchConditions: [{ name: always, expression: 'true' }]
    rules:
      - { operations: [CREATE, UPDATE], apiGroups: ['', apps], apiVersions: [v1], resources: [pods/exec, pods, deployments/scale], scope: Namespaced }
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: { name: defaults }
webhooks:
  - name: defaults.example.com
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    reinvocationPolicy: IfNeeded
    clientConfig: { url: 'https://defaults.example.com:8443/mutate' }
    objectSelector: { matchExpressions: [{ key: skip, operator: DoesNotExist }] }
    rules: [{ operations: ['*'], apiGroups: ['*'], apiVersions: ['*'], resources: ['*', '*/status'] }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: replicas }
spec:
  failurePolicy: Fail
  paramKind: { apiVersion: example.com/v1, kind: Limit }
  matchConstraints:
    resourceRules: [{ operations: [CREATE], apiGroups: [apps], apiVersions: [v1], resources: [deployments] }]
    excludeResourceRules: [{ operations: ['*'], apiGroups: [apps], apiVersions: [v1], resources: [deployments], resourceNames: [dns] }]
  variables: [{ name: count, expression: object.spec.replicas }]
  validations: [{ expression: object.spec.replicas <= 5, message: too many replicas, reason: Invalid }]
  auditAnnotations: [{ key: replicas, valueExpression: string(object.spec.replicas) }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: replicas }
spec:
  policyName: replicas
  validationActions: [Deny, Audit]
  paramRef: { name: small, namespace: limits, parameterNotFoundAction: Deny }
  matchResources: { namespaceSelector: { matchLabels: { size: small } } }
