# Routes of the Gateway API, with weights, filters and gRPC.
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
  selector: { app: web }
  ports: [{ port: 80, targetPort: 8080 }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: next }
spec:
  selector: { matchLabels: { app: next } }
  template:
    metadata: { labels: { app: next } }
    spec:
      containers:
        - name: main
          image: example.com/next:1
          resources: { limits: { cpu: 1, memory: 1Gi } }
---
apiVersion: v1
kind: Service
metadata: { name: next }
spec:
  selector: { app: next }
  ports: [{ port: 80, targetPort: 8080 }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: orders }
spec:
  selector: { matchLabels: { app: orders } }
  template:
    metadata: { labels: { app: orders } }
    spec:
      containers:
        - name: main
          image: example.com/orders:1
          resources: { limits: { cpu: 1, memory: 1Gi } }
---
apiVersion: v1
kind: Service
metadata: { name: orders }
spec:
  selector: { app: orders }
  ports: [{ port: 5000 }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: { name: edge }
spec:
  gatewayClassName: envoy
  listeners: [{ name: http, port: 80, protocol: HTTP, hostname: '*.example.com' }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: web }
spec:
  parentRefs: [{ name: edge }]
  rules:
    - backendRefs:
        - { name: web, port: 80, weight: 3 }
        - { name: next, port: 80, weight: 1 }
    - matches:
        - path: { type: PathPrefix, value: /beta }
        - headers: [{ name: x-beta, value: 'yes' }]
      filters:
        - type: URLRewrite
          urlRewrite: { path: { type: ReplacePrefixMatch, replacePrefixMatch: /v2 } }
        - type: RequestHeaderModifier
          requestHeaderModifier: { set: [{ name: x-track, value: beta }], remove: [cookie] }
      backendRefs: [{ name: next, port: 80 }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata: { name: orders }
spec:
  parentRefs: [{ name: edge }]
  hostnames: [orders.example.com]
  rules:
    - matches: [{ method: { service: shop.Orders } }]
      backendRefs: [{ name: orders, port: 5000 }]
