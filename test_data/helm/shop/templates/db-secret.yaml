apiVersion: v1
kind: Secret
metadata:
  name: db
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "shop.labels" . | nindent 4 }}
data:
  password: {{ required "db.secret.password is not set: pass the chart's secrets.yaml with -f" .Values.db.secret.password | b64enc | quote }}
  key.der: {{ include "shop.quote" (required "db.secretBase64.key.der is not set: pass the chart's secrets.yaml with -f" (index .Values.db.secretBase64 "key.der")) }}
stringData:
  url: {{ include "shop.quote" (required "db.secret.url is not set: pass the chart's secrets.yaml with -f" .Values.db.secret.url) }}
