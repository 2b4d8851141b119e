# Sizes, probes, hooks, users, rollout and scaling.
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  strategy: { rollingUpdate: { maxUnavailable: 0 } }
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      securityContext: { runAsUser: 1001, fsGroup: 2002 }
      terminationGracePeriodSeconds: 45
      containers:
        - name: main
          image: example.com/web:1
          resources: { requests: { cpu: 100m }, limits: { cpu: 200m, memory: 4Gi } }
          ports: [{ name: http, containerPort: 8080 }]
          startupProbe: { tcpSocket: { port: http }, failureThreshold: 12 }
          livenessProbe: { httpGet: { path: /up, port: http } }
          readinessProbe: { exec: { command: [ready] }, periodSeconds: 5, failureThreshold: 60 }
          lifecycle: { preStop: { sleep: { seconds: 5 } } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: web }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  maxReplicas: 9
  metrics: [{ type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 80 } } }]
