apiVersion: v1
kind: ServiceAccount
metadata: { name: web }
imagePullSecrets: [{ name: registry }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: 'shop:Reader' }
rules: [{ apiGroups: [''], resources: [configmaps], resourceNames: [settings], verbs: [get] }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: monitor }
aggregationRule: { clusterRoleSelectors: [{ matchLabels: { example.com/monitor: 'true' } }] }
rules: [{ nonResourceURLs: [/metrics], verbs: [get] }, { apiGroups: [apps], resources: ['*'], verbs: [list] }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: readers }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: 'shop:Reader' }
subjects: [{ kind: ServiceAccount, name: web }, { kind: User, apiGroup: rbac.authorization.k8s.io, name: Admin@example.com }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: monitors }
roleRef: { kind: ClusterRole, name: monitor }
subjects: [{ kind: ServiceAccount, name: agent, namespace: monitoring }, { kind: Group, name: 'system:monitoring' }]
---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata: { name: web }
spec:
  signerName: example.com/signer
  expirationSeconds: 3600
  usages: [client auth, digital signature]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHTk1FRUNBUUF3RGpFTU1Bb0dBMVVFQXd3RGQyVmlNQ293QlFZREsyVndBeUVBZ2tuRDhqVHhQY2RpUE1YTgpEcHFxTnhKSWFBUThmc2oyaDIxREtKTWZtS0NnQURBRkJnTXJaWEFEUVFCZFM0RlN3UTM3VHhNY0ZiTHZyUzBmCis5Vm8rWTZrQkhEbkpISGJJMnVLbmRQQW1ZanRPVjFxZkw0MHJNMlozR2RqRm9JNDMxYkFzSlgzbnRaeHRXQU0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
