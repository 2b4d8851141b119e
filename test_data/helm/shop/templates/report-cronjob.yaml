apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "shop.labels" . | nindent 4 }}
spec:
  schedule: {{ .Values.report.schedule | quote }}
  concurrencyPolicy: {{ .Values.report.concurrencyPolicy | quote }}
  startingDeadlineSeconds: {{ .Values.report.startingDeadlineSeconds }}
  successfulJobsHistoryLimit: {{ .Values.report.successfulJobsHistoryLimit }}
  failedJobsHistoryLimit: {{ .Values.report.failedJobsHistoryLimit }}
  jobTemplate:
    spec:
      backoffLimit: {{ .Values.report.backoffLimit }}
      completions: {{ .Values.report.completions }}
      parallelism: {{ .Values.report.parallelism }}
      activeDeadlineSeconds: {{ .Values.report.activeDeadlineSeconds | toJson }}
      ttlSecondsAfterFinished: {{ .Values.report.ttlSecondsAfterFinished }}
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: report
              image: {{ include "shop.image" .Values.report.image }}
              args:
                {{- range .Values.report.args }}
                - {{ include "shop.quote" . }}
                {{- end }}
              {{- with .Values.report.imagePullPolicy }}
              imagePullPolicy: {{ . | quote }}
              {{- end }}
              {{- with .Values.report.env }}
              env:
                {{- range $name, $value := . }}
                - name: {{ include "shop.quote" $name }}
                  value: {{ include "shop.quote" $value }}
                {{- end }}
              {{- end }}
              {{- with .Values.report.resources }}
              resources:
                {{- toYaml . | nindent 16 }}
              {{- end }}
              {{- with .Values.report.securityContext }}
              securityContext:
                {{- toYaml . | nindent 16 }}
              {{- end }}
          {{- with .Values.report.podSecurityContext }}
          securityContext:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          {{- with .Values.report.imagePullSecrets }}
          imagePullSecrets:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          {{- with .Values.report.nodeSelector }}
          nodeSelector:
            {{- include "shop.textMap" . | nindent 12 }}
          {{- end }}
          {{- with .Values.report.tolerations }}
          tolerations:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          {{- with .Values.report.affinity }}
          affinity:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          {{- with .Values.report.topologySpreadConstraints }}
          topologySpreadConstraints:
            {{- toYaml . | nindent 12 }}
          {{- end }}
  {{- with .Values.report.timeZone }}
  timeZone: {{ . | quote }}
  {{- end }}
  {{- if not (kindIs "invalid" .Values.report.suspend) }}
  suspend: {{ .Values.report.suspend }}
  {{- end }}
