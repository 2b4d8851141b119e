# A disk with a file inside it, nested folders of files, and emptyDirs.
apiVersion: v1
kind: ConfigMap
metadata: { name: conf }
data: { app.ini: A }
---
apiVersion: v1
kind: Secret
metadata: { name: keys }
data: { keys.jks: /u3+7QAAAAI= }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: db }
spec:
  volumeClaimTemplates:
    - metadata: { name: data }
      spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 50Gi } } }
  selector: { matchLabels: { app: db } }
  template:
    metadata: { labels: { app: db } }
    spec:
      containers:
        - name: main
          image: example.com/web:1
          resources: { limits: { cpu: 500m, memory: 512Mi } }
          command: [sh, -c, serve]
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: conf, mountPath: /data/app.ini, subPath: app.ini }
            - { name: conf, mountPath: /etc/app }
            - { name: keys, mountPath: /etc/app/tls }
            - { name: work, mountPath: /tmp }
            - { name: cache, mountPath: /cache }
      volumes:
        - { name: conf, configMap: { name: conf } }
        - { name: keys, secret: { secretName: keys } }
        - { name: work, emptyDir: {} }
        - { name: cache, emptyDir: {} }
