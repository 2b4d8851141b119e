apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: {{ .Release.Namespace | quote }}
  labels:
    app: web
    {{- include "shop.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.web.replicas }}
  revisionHistoryLimit: {{ .Values.web.revisionHistoryLimit }}
  strategy:
    {{- toYaml .Values.web.strategy | nindent 4 }}
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
      {{- with .Values.web.podAnnotations }}
      annotations:
        {{- include "shop.textMap" . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: web
      priorityClassName: {{ .Values.web.priorityClassName | quote }}
      initContainers:
        - name: migrate
          image: {{ include "shop.image" .Values.web.migrate.image }}
          command:
            - sh
            - -c
            - migrate --format '{{ "{{" }}json .}}'
          {{- with .Values.web.migrate.imagePullPolicy }}
          imagePullPolicy: {{ . | quote }}
          {{- end }}
          {{- with .Values.web.migrate.env }}
          env:
            {{- range $name, $value := . }}
            - name: {{ include "shop.quote" $name }}
              value: {{ include "shop.quote" $value }}
            {{- end }}
          {{- end }}
          {{- with .Values.web.migrate.resources }}
          resources:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          {{- with .Values.web.migrate.securityContext }}
          securityContext:
            {{- toYaml . | nindent 12 }}
          {{- end }}
      containers:
        - name: web
          image: {{ include "shop.image" .Values.web.image }}
          args:
            {{- range .Values.web.args }}
            - {{ include "shop.quote" . }}
            {{- end }}
          env:
            - name: DB_HOST
              value: {{ include "shop.quote" .Values.web.env.DB_HOST }}
            - name: WORKERS
              value: {{ include "shop.quote" .Values.web.env.WORKERS }}
            - name: DB_PASSWORD
              valueFrom:
                secretKeyRef:
                  name: db
                  key: password
            {{- range $name, $value := omit .Values.web.env "DB_HOST" "WORKERS" }}
            - name: {{ include "shop.quote" $name }}
              value: {{ include "shop.quote" $value }}
            {{- end }}
          ports:
            - name: http
              containerPort: 8080
          resources:
            {{- toYaml .Values.web.resources | nindent 12 }}
          volumeMounts:
            - name: config
              mountPath: /etc/web
            - name: uploads
              mountPath: /uploads
          {{- with .Values.web.imagePullPolicy }}
          imagePullPolicy: {{ . | quote }}
          {{- end }}
          {{- with .Values.web.securityContext }}
          securityContext:
            {{- toYaml . | nindent 12 }}
          {{- end }}
      volumes:
        - name: config
          configMap:
            name: web-config
        - name: uploads
          persistentVolumeClaim:
            claimName: uploads
      {{- with .Values.web.podSecurityContext }}
      securityContext:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.web.imagePullSecrets }}
      imagePullSecrets:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.web.nodeSelector }}
      nodeSelector:
        {{- include "shop.textMap" . | nindent 8 }}
      {{- end }}
      {{- with .Values.web.tolerations }}
      tolerations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.web.affinity }}
      affinity:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.web.topologySpreadConstraints }}
      topologySpreadConstraints:
        {{- toYaml . | nindent 8 }}
      {{- end }}
