apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: uploads
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "shop.labels" . | nindent 4 }}
spec:
  accessModes:
    - ReadWriteMany
  storageClassName: {{ .Values.uploads.persistence.storageClass | quote }}
  resources:
    requests:
      storage: {{ .Values.uploads.persistence.size | toJson }}
    limits:
      storage: {{ .Values.uploads.persistence.sizeLimit | toJson }}
