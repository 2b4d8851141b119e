# One of each kind that has values, and a reference of each form between them.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
  namespace: shop
  annotations: {example.com/role: reader}
automountServiceAccountToken: true
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: web-reader}
rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: [web-config, cluster-info], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: web-reader}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: web-reader}
subjects:
  - {kind: ServiceAccount, name: web, namespace: shop}
  - {kind: ServiceAccount, name: prometheus, namespace: monitoring}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: web-config, namespace: shop}
data:
  greeting: "Hello, {{ .Name }}"
  app.ini: |
    [database]
    url = postgres://db.shop.svc.cluster.local:5432/shop
---
apiVersion: v1
kind: Secret
metadata: {name: db, namespace: shop}
data:
  password: b3Blbi1zZXNhbWU=
  key.der: MIL/AA==
stringData:
  url: postgres://shop:open-sesame@db:5432/shop
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
  labels: {app: web}
spec:
  replicas: 2
  revisionHistoryLimit: 3
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      serviceAccountName: web
      priorityClassName: standard
      initContainers:
        - name: migrate
          image: example.com/shop/migrate@sha256:abababababababababababababababababababababababababababababababab
          command: [sh, -c, "migrate --format '{{json .}}'"]
      containers:
        - name: web
          image: example.com:5000/shop/web:1.10
          args: [--port=8080, --verbose]
          env:
            - {name: DB_HOST, value: db}
            - {name: WORKERS, value: "4"}
            - name: DB_PASSWORD
              valueFrom:
                secretKeyRef: {name: db, key: password}
          ports:
            - {name: http, containerPort: 8080}
          resources:
            requests: {cpu: 0.25, memory: 268435456}
          volumeMounts:
            - {name: config, mountPath: /etc/web}
            - {name: uploads, mountPath: /uploads}
      volumes:
        - name: config
          configMap: {name: web-config}
        - name: uploads
          persistentVolumeClaim: {claimName: uploads}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec:
  selector: {app: web}
  ipFamilies: [IPv4]
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  namespace: shop
  annotations: {cert-manager.io/cluster-issuer: public}
spec:
  tls:
    - {hosts: [shop.example.com, admin.example.com], secretName: web-tls}
  rules:
    - host: shop.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {name: http}}}}
    - host: admin.example.com
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web, namespace: shop}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 2
  maxReplicas: 6
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web, namespace: shop}
spec:
  minAvailable: 50%
  selector:
    matchLabels: {app: web}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: uploads, namespace: shop}
spec:
  accessModes: [ReadWriteMany]
  storageClassName: shared
  resources:
    requests: {storage: 5Gi}
    limits: {storage: 20Gi}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, namespace: shop}
spec:
  serviceName: db
  updateStrategy: {type: OnDelete}
  selector:
    matchLabels: {app: db}
  template:
    metadata:
      labels: {app: db}
    spec:
      containers:
        - name: postgres
          image: postgres:17
          env:
            - {name: PRIMARY_HOST, value: db-0.db.shop.svc}
            - {name: POSTGRES_DB, value: shop}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
apiVersion: v1
kind: Service
metadata: {name: db, namespace: shop}
spec:
  clusterIP: None
  selector: {app: db}
  ports:
    - {port: 5432}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: report, namespace: shop}
spec:
  schedule: 0 6 * * *
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 600
  successfulJobsHistoryLimit: 1
  failedJobsHistoryLimit: 0
  jobTemplate:
    spec:
      backoffLimit: 0
      completions: 1
      parallelism: 1
      activeDeadlineSeconds: 1000000
      ttlSecondsAfterFinished: 60
      template:
        spec:
          restartPolicy: Never
          containers:
            - {name: report, image: example.com/shop/report, args: ["http://web/report"]}
