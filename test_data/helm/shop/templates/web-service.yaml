apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: {{ .Release.Namespace | quote }}
  {{- with .Values.web.service.annotations }}
  annotations:
    {{- include "shop.textMap" . | nindent 4 }}
  {{- end }}
  labels:
    {{- include "shop.labels" . | nindent 4 }}
spec:
  selector:
    app: web
  ipFamilies:
    {{- toYaml .Values.web.service.ipFamilies | nindent 4 }}
  ipFamilyPolicy: {{ .Values.web.service.ipFamilyPolicy | quote }}
  ports:
    {{- toYaml .Values.web.service.ports | nindent 4 }}
  {{- with .Values.web.service.type }}
  type: {{ . | quote }}
  {{- end }}
