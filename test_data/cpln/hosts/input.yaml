# Services as hosts in variables, arguments, files and secrets.
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers:
        - name: main
          image: example.com/web:1
          resources: { limits: { cpu: 1, memory: 1Gi } }
          args: [--cache=cache:6379, --dialect, database]
          envFrom: [{ secretRef: { name: links } }]
          env:
            - { name: DB_HOST, value: database }
            - { name: DB_PORT, value: '5432' }
            - { name: DB_USER, value: database }
            - { name: PRIMARY, value: database }
            - { name: SEED, value: 'postgres-1.peers.default.svc.cluster.local:6432' }
            - { name: TRACES, value: 'http://jaeger.tracing.svc:4318' }
          volumeMounts: [{ name: settings, mountPath: /etc/web }]
      volumes: [{ name: settings, configMap: { name: settings } }]
---
apiVersion: v1
kind: ConfigMap
metadata: { name: settings }
data:
  web.ini: |
    [database]
    host = database
    port = 5432
    name = database
---
apiVersion: v1
kind: Secret
metadata: { name: links }
stringData: { DSN: 'postgres://database:not-a-password@database/database' }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: postgres }
spec:
  serviceName: peers
  replicas: 2
  selector: { matchLabels: { app: postgres } }
  template:
    metadata: { labels: { app: postgres } }
    spec:
      containers:
        - name: main
          image: example.com/postgres:1
          resources: { limits: { cpu: 1, memory: 1Gi } }
---
apiVersion: v1
kind: Service
metadata: { name: database }
spec:
  selector: { app: postgres }
  ports: [{ port: 5432, targetPort: 6432 }]
---
apiVersion: v1
kind: Service
metadata: { name: peers }
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { app: postgres }
  ports: [{ port: 6432 }]
---
apiVersion: v1
kind: Service
metadata: { name: cache }
spec: { type: ExternalName, externalName: cache.example.com }
