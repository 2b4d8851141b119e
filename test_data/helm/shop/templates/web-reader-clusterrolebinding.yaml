apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: web-reader
  labels:
    {{- include "shop.labels" . | nindent 4 }}
roleRef:
  name: web-reader
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
subjects:
  - name: web
    kind: ServiceAccount
    namespace: {{ .Release.Namespace | quote }}
  - name: prometheus
    kind: ServiceAccount
    namespace: monitoring
