apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: db
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "shop.labels" . | nindent 4 }}
spec:
  serviceName: db
  updateStrategy:
    {{- toYaml .Values.db.updateStrategy | nindent 4 }}
  selector:
    matchLabels:
      app: db
  template:
    metadata:
      labels:
        app: db
      {{- with .Values.db.podAnnotations }}
      annotations:
        {{- include "shop.textMap" . | nindent 8 }}
      {{- end }}
    spec:
      containers:
        - name: postgres
          image: {{ include "shop.image" .Values.db.image }}
          env:
            - name: PRIMARY_HOST
              value: {{ include "shop.templatedQuote" (list $ .Values.db.env.PRIMARY_HOST) }}
            - name: POSTGRES_DB
              value: {{ include "shop.quote" .Values.db.env.POSTGRES_DB }}
            {{- range $name, $value := omit .Values.db.env "PRIMARY_HOST" "POSTGRES_DB" }}
            - name: {{ include "shop.quote" $name }}
              value: {{ include "shop.quote" $value }}
            {{- end }}
          {{- with .Values.db.imagePullPolicy }}
          imagePullPolicy: {{ . | quote }}
          {{- end }}
          {{- with .Values.db.resources }}
          resources:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          {{- with .Values.db.securityContext }}
          securityContext:
            {{- toYaml . | nindent 12 }}
          {{- end }}
      {{- with .Values.db.podSecurityContext }}
      securityContext:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.db.imagePullSecrets }}
      imagePullSecrets:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.db.nodeSelector }}
      nodeSelector:
        {{- include "shop.textMap" . | nindent 8 }}
      {{- end }}
      {{- with .Values.db.tolerations }}
      tolerations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.db.affinity }}
      affinity:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.db.topologySpreadConstraints }}
      topologySpreadConstraints:
        {{- toYaml . | nindent 8 }}
      {{- end }}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: {{ .Values.db.volumeClaims.data.size | toJson }}
        {{- if not (kindIs "invalid" .Values.db.volumeClaims.data.storageClass) }}
        storageClassName: {{ .Values.db.volumeClaims.data.storageClass | quote }}
        {{- end }}
  {{- if not (kindIs "invalid" .Values.db.replicas) }}
  replicas: {{ .Values.db.replicas }}
  {{- end }}
