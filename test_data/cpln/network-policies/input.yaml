# Two namespaces, with a policy for each direction.
apiVersion: apps/v1
kind: Deployment
metadata: { name: api, namespace: shop }
spec:
  selector: { matchLabels: { app: api } }
  template:
    metadata: { labels: { app: api } }
    spec:
      containers:
        - name: main
          image: example.com/api:1
          resources: { limits: { cpu: 1, memory: 1Gi } }
          ports: [{ containerPort: 8080 }, { containerPort: 9102 }]
---
apiVersion: v1
kind: Service
metadata: { name: api, namespace: shop }
spec:
  selector: { app: api }
  ports: [{ port: 80, targetPort: 8080 }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: worker, namespace: shop }
spec:
  selector: { matchLabels: { app: worker } }
  template:
    metadata: { labels: { app: worker } }
    spec:
      containers:
        - name: main
          image: example.com/worker:1
          resources: { limits: { cpu: 1, memory: 1Gi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: desk, namespace: staff }
spec:
  selector: { matchLabels: { app: desk } }
  template:
    metadata: { labels: { app: desk } }
    spec:
      containers:
        - name: main
          image: example.com/desk:1
          resources: { limits: { cpu: 1, memory: 1Gi } }
          env: [{ name: API, value: 'http://api.shop' }]
---
apiVersion: v1
kind: Namespace
metadata: { name: staff, labels: { team: office } }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: api, namespace: shop }
spec:
  podSelector: { matchLabels: { app: api } }
  ingress:
    - ports: [{ port: 8080 }]
      from:
        - podSelector: { matchExpressions: [{ key: app, operator: NotIn, values: [api] }] }
        - namespaceSelector: { matchLabels: { team: office } }
        - podSelector: { matchLabels: { app: retired } }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: worker, namespace: shop }
spec:
  podSelector: { matchLabels: { app: worker } }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 53, protocol: UDP }]
    - ports: [{ port: 443 }]
      to: [{ ipBlock: { cidr: 203.0.113.0/24, except: [203.0.113.128/25] } }]
