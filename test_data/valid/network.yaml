apiVersion: v1
kind: Service
metadata: { name: web }
spec:
  selector: { app: web }
  externalIPs: [192.0.2.7]
  externalTrafficPolicy: Local
  internalTrafficPolicy: Cluster
  ipFamilyPolicy: PreferDualStack
  ipFamilies: [IPv4]
  sessionAffinity: ClientIP
  sessionAffinityConfig: { clientIP: { timeoutSeconds: 600 } }
  ports:
    - { name: http, port: 80, targetPort: http, appProtocol: kubernetes.io/h2c }
    - { name: quic, port: 80, targetPort: 8443, protocol: UDP }
---
apiVersion: v1
kind: Service
metadata:
  name: public
  annotations:
    service.beta.kubernetes.io/load-balancer-source-ranges: 192.0.2.0/24, 198.51.100.0/24
    service.kubernetes.io/topology-mode: Auto
    service.kubernetes.io/topology-aware-hints: Auto
spec:
  type: LoadBalancer
  loadBalancerClass: example.com/edge
  loadBalancerSourceRanges: [192.0.2.0/24]
  allocateLoadBalancerNodePorts: true
  externalTrafficPolicy: Local
  healthCheckNodePort: 31000
  ports: [{ name: http, port: 80, nodePort: 30080 }, { name: https, port: 443, nodePort: 30443 }]
---
apiVersion: v1
kind: Service
metadata: { name: db }
spec: { clusterIP: None, clusterIPs: [None], selector: { app: db }, trafficDistribution: PreferClose }
---
apiVersion: v1
kind: Service
metadata: { name: fixed }
spec: { type: NodePort, clusterIP: 10.96.0.20, ports: [{ port: 53 }] }
---
apiVersion: v1
kind: Service
metadata: { name: billing }
spec: { type: ExternalName, externalName: billing.example.com. }
---
apiVersion: v1
kind: Endpoints
metadata: { name: legacy }
subsets:
  - addresses: [{ ip: 192.0.2.5, hostname: one, nodeName: node-1 }]
    notReadyAddresses: [{ ip: '2001:db8::6' }]
    ports: [{ name: http, port: 80, appProtocol: http }, { name: dns, port: 53, protocol: UDP }]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: legacy-1 }
addressType: IPv4
ports: [{ name: http, port: 80, protocol: TCP, appProtocol: http }, { port: 81 }]
endpoints:
  - { addresses: [192.0.2.5], hostname: one, nodeName: node-1, zone: a, hints: { forZones: [{ name: a }] } }
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: legacy-2 }
addressType: FQDN
endpoints: [{ addresses: [db.example.com] }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  annotations: { kubernetes.io/ingress.class: edge }
spec:
  ingressClassName: edge
  defaultBackend: { resource: { apiGroup: example.com, kind: Bucket, name: assets } }
  tls: [{ hosts: [shop.example.com, '*.example.com'], secretName: tls }]
  rules:
    - host: shop.example.com
      http:
        paths:
          - { path: /api, pathType: Prefix, backend: { service: { name: api, port: { number: 80 } } } }
          - { path: /(.*), pathType: ImplementationSpecific, backend: { service: { name: web, port: { name: http } } } }
    - host: '*.example.com'
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: { name: edge }
spec:
  controller: example.com/ingress
  parameters: { apiGroup: example.com, kind: Edge, name: main, scope: Namespace, namespace: edge }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: web }
spec:
  podSelector: { matchLabels: { app: web } }
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{ podSelector: {}, namespaceSelector: { matchLabels: { team: edge } } }, { ipBlock: { cidr: 10.0.0.0/8, except: [10.1.0.0/16] } }]
      ports: [{ port: http }, { protocol: UDP, port: 5000, endPort: 6000 }]
  egress:
    - to: [{ ipBlock: { cidr: '::/0', except: ['2001:db8::/32'] } }]
      ports: [{ protocol: TCP }]
---
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: { name: extra }
spec: { cidrs: [10.200.0.0/16, '2001:db8::/108'] }
---
apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata: { name: 10.200.0.1 }
spec: { parentRef: { group: example.com, resource: gateways, namespace: edge, name: main } }
