# Every source of a variable, and references between them.
apiVersion: v1
kind: ConfigMap
metadata: { name: settings }
data: { MODE: fast }
---
apiVersion: v1
kind: Secret
metadata: { name: login }
stringData: { password: example }
---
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
          resources: { limits: { cpu: 500m, memory: 512Mi } }
          args: [--mode=$(MODE), --id=$(CPLN_ID)]
          envFrom: [{ configMapRef: { name: settings } }]
          env:
            - { name: PASSWORD, valueFrom: { secretKeyRef: { name: login, key: password } } }
            - { name: TOKEN, valueFrom: { secretKeyRef: { name: vault, key: token } } }
            - { name: URL, value: 'x://$(PASSWORD)@$(MODE)/$(LATER)' }
            - { name: LATER, valueFrom: { fieldRef: { fieldPath: status.podIP } } }
            - { name: MEGS, valueFrom: { resourceFieldRef: { resource: limits.memory, divisor: 1Mi } } }
            - { name: CPLN_ID, value: '7' }
