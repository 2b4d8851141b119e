apiVersion: v1
kind: ConfigMap
metadata:
  name: web-config
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "shop.labels" . | nindent 4 }}
data:
  {{- include "shop.templatedTextMap" (list $ .Values.web.config "app.ini") | nindent 2 }}
