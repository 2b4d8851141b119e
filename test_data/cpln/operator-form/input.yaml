# The form for Control Plane's operator, with a Service's name for the workload.
apiVersion: apps/v1
kind: Deployment
metadata: { name: redis }
spec:
  selector: { matchLabels: { app: redis } }
  template:
    metadata: { labels: { app: redis } }
    spec:
      containers:
        - name: main
          image: example.com/redis:1
          resources: { limits: { cpu: 1, memory: 1Gi } }
          envFrom: [{ secretRef: { name: login } }]
---
apiVersion: v1
kind: Service
metadata: { name: cache }
spec:
  selector: { app: redis }
  ports: [{ port: 6379 }]
---
apiVersion: v1
kind: Secret
metadata: { name: login }
stringData: { PASSWORD: not-a-password }
