apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
  namespace: {{ .Release.Namespace | quote }}
  annotations:
    {{- include "shop.textMap" .Values.web.serviceAccount.annotations | nindent 4 }}
  labels:
    {{- include "shop.labels" . | nindent 4 }}
automountServiceAccountToken: {{ .Values.web.serviceAccount.automount }}
