# A public endpoint, a direct balancer, an internal one and a NodePort.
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
---
apiVersion: v1
kind: Service
metadata: { name: web }
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  selector: { app: web }
  ports: [{ port: 80, targetPort: 8080 }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: game }
spec:
  selector: { matchLabels: { app: game } }
  template:
    metadata: { labels: { app: game } }
    spec:
      containers:
        - name: main
          image: example.com/game:1
          resources: { limits: { cpu: 1, memory: 1Gi } }
---
apiVersion: v1
kind: Service
metadata: { name: game }
spec:
  type: LoadBalancer
  loadBalancerSourceRanges: [203.0.113.0/24]
  selector: { app: game }
  ports:
    - { name: play, port: 7777, protocol: UDP }
    - { name: admin, port: 2222, targetPort: 7000 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: admin }
spec:
  selector: { matchLabels: { app: admin } }
  template:
    metadata: { labels: { app: admin } }
    spec:
      containers:
        - name: main
          image: example.com/admin:1
          resources: { limits: { cpu: 1, memory: 1Gi } }
---
apiVersion: v1
kind: Service
metadata:
  name: admin
  annotations: { networking.gke.io/load-balancer-type: Internal }
spec:
  type: LoadBalancer
  selector: { app: admin }
  ports: [{ port: 80, targetPort: 8080 }]
---
apiVersion: v1
kind: Service
metadata: { name: admin-node }
spec:
  type: NodePort
  selector: { app: admin }
  ports: [{ port: 8080, nodePort: 30080 }]
