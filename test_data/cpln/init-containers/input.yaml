# Steps that are left out, run inside, run apart before a well-known image, or hold their workload.
apiVersion: apps/v1
kind: Deployment
metadata: { name: api }
spec:
  selector: { matchLabels: { app: api } }
  template:
    metadata: { labels: { app: api } }
    spec:
      initContainers:
        - { name: owner, image: busybox, command: [chown, -R, '1000:2000', /data] }
        - { name: wait, image: busybox, command: [sh, -c, 'until nc -z db.example.com 5432; do sleep 1; done'] }
        - { name: migrate, image: example.com/web:1, command: [sh, -c, migrate --all] }
      containers:
        - name: main
          image: example.com/web:1
          resources: { limits: { cpu: 500m, memory: 512Mi } }
          command: [serve]
          livenessProbe: { tcpSocket: { port: 8080 } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: site }
spec:
  selector: { matchLabels: { app: site } }
  template:
    metadata: { labels: { app: site } }
    spec:
      initContainers:
        - name: fetch
          image: busybox
          resources: { limits: { cpu: 500m, memory: 512Mi } }
          args: [wget, -P, /work, 'https://example.com/index.html']
          volumeMounts: [{ name: pages, mountPath: /work }]
      containers:
        - name: main
          image: nginx:1.27
          resources: { limits: { cpu: 500m, memory: 512Mi } }
          volumeMounts: [{ name: pages, mountPath: /usr/share/nginx/html }]
      volumes: [{ name: pages, emptyDir: {} }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: held }
spec:
  selector: { matchLabels: { app: held } }
  template:
    metadata: { labels: { app: held } }
    spec:
      initContainers: [{ name: migrate, image: example.com/migrations:1 }]
      containers:
        - name: main
          image: example.com/web:1
          resources: { limits: { cpu: 500m, memory: 512Mi } }
          args: [serve]
