apiVersion: v1
kind: Service
metadata:
  name: db
  namespace: {{ .Release.Namespace | quote }}
  {{- with .Values.db.service.annotations }}
  annotations:
    {{- include "shop.textMap" . | nindent 4 }}
  {{- end }}
  labels:
    {{- include "shop.labels" . | nindent 4 }}
spec:
  clusterIP: None
  selector:
    app: db
  ports:
    {{- toYaml .Values.db.service.ports | nindent 4 }}
  {{- with .Values.db.service.type }}
  type: {{ . | quote }}
  {{- end }}
