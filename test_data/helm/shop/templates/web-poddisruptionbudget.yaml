apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "shop.labels" . | nindent 4 }}
spec:
  minAvailable: {{ .Values.web.disruptionBudget.minAvailable | toJson }}
  selector:
    matchLabels:
      app: web
  {{- if not (kindIs "invalid" .Values.web.disruptionBudget.maxUnavailable) }}
  maxUnavailable: {{ .Values.web.disruptionBudget.maxUnavailable | toJson }}
  {{- end }}
