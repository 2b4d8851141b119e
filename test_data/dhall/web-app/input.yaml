apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: ledger
  namespace: books
  labels:
    app.kubernetes.io/name: ledger
spec:
  replicas: 2
  serviceName: ledger
  selector:
    matchLabels: { app: ledger }
  template:
    metadata:
      creationTimestamp: null
      labels: { app: ledger }
    spec:
      securityContext: {}
      tolerations: []
      containers:
        - name: ledger
          image: registry.example.com/books/ledger:4.2.0
          command:
            - sh
            - -c
            - |
              echo 'home is ${HOME}' '${USER}' ''
              exec ledger --port 8080
          envFrom:
            - secretRef: { name: ledger }
          ports:
            - { name: http, containerPort: 8080 }
          readinessProbe:
            httpGet: { path: /ready, port: http }
          resources:
            limits: { cpu: '1', memory: 1Gi }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 10Gi }
---
apiVersion: v1
kind: Service
metadata: { name: ledger, namespace: books }
spec:
  selector: { app: ledger }
  ports:
    - { port: 80, targetPort: 8080 }
---
apiVersion: v1
kind: Secret
metadata: { name: ledger, namespace: books }
data:
  api.token: bm90LWEtcmVhbC10b2tlbg==
stringData:
  PASSWORD: not-a-real-password
---
apiVersion: v1
kind: Namespace
metadata: { name: books }
