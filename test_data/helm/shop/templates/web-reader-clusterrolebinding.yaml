apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: web-reader
  labels:
    {{- include "shop.labels" . | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: web-reader
subjects:
  - kind: ServiceAccount
    name: web
    namespace: {{ .Release.Namespace | quote }}
  - kind: ServiceAccount
    name: prometheus
    namespace: monitoring
