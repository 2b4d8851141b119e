apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  namespace: {{ .Release.Namespace | quote }}
  annotations:
    {{- include "shop.textMap" .Values.web.ingress.annotations | nindent 4 }}
  labels:
    {{- include "shop.labels" . | nindent 4 }}
spec:
  tls:
    - hosts:
        - {{ .Values.web.ingress.host | quote }}
        - {{ .Values.web.ingress.adminHost | quote }}
      secretName: web-tls
  rules:
    - host: {{ .Values.web.ingress.host | quote }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: web
                port:
                  name: http
    - host: {{ .Values.web.ingress.adminHost | quote }}
  {{- with .Values.web.ingress.className }}
  ingressClassName: {{ . | quote }}
  {{- end }}
