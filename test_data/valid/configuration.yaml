apiVersion: v1
kind: ConfigMap
metadata: { name: settings }
data: { app.conf: 'mode = fast', .hidden_key: '' }
binaryData: { logo.png: aGVsbG8= }
---
apiVersion: v1
kind: Secret
metadata: { name: tls }
type: kubernetes.io/tls
data: { tls.crt: Y2VydA== }
stringData: { tls.key: key }
---
apiVersion: v1
kind: Secret
metadata: { name: registry }
type: kubernetes.io/dockerconfigjson
data: { .dockerconfigjson: eyJhdXRocyI6e319 }
---
apiVersion: v1
kind: Secret
metadata: { name: old-registry }
type: kubernetes.io/dockercfg
stringData: { .dockercfg: '{}' }
---
apiVersion: v1
kind: Secret
metadata: { name: login }
type: kubernetes.io/basic-auth
stringData: { username: admin }
---
apiVersion: v1
kind: Secret
metadata: { name: deploy-key }
type: kubernetes.io/ssh-auth
stringData: { ssh-privatekey: key }
---
apiVersion: v1
kind: Secret
metadata:
  name: token
  annotations: { kubernetes.io/service-account.name: web }
type: kubernetes.io/service-account-token
