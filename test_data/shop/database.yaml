apiVersion: v1
kind: Secret
metadata:
  name: database
  namespace: shop
stringData:
  PASSWORD: not-a-real-password
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: postgres
  namespace: shop
spec:
  serviceName: database
  selector:
    matchLabels: { app: postgres }
  template:
    metadata:
      labels: { app: postgres }
    spec:
      containers:
        - name: postgres
          image: postgres:17
          env:
            - { name: POSTGRES_USER, value: shop }
            - { name: PGDATA, value: /data/postgres }
            - name: POSTGRES_PASSWORD
              valueFrom:
                secretKeyRef: { name: database, key: PASSWORD }
          resources:
            limits: { cpu: 1, memory: 2Gi }
          volumeMounts:
            - { name: data, mountPath: /data }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 20Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: database
  namespace: shop
spec:
  selector: { app: postgres }
  ports:
    - port: 5432
