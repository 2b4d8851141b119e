Service/web spec:
  - { set: { ports: null }, error: required-value, at: '' }
  - { set: { ports.0.name: null }, error: required-value, at: ports.0 }
  - { set: { ports.1.name: http }, error: duplicate-value }
  - { set: { ports.1.protocol: TCP }, error: duplicate-value, at: ports.1.port }
  - { set: { ports.0.port: 65536 }, error: invalid-value }
  - { set: { ports.0.targetPort: '80' }, error: invalid-value }
  - { set: { ports.0.targetPort: 0 } }
  - { set: { ports.0.nodePort: 30080 }, error: forbidden-field }
  - { set: { selector.app: web server }, error: invalid-value }
  - { set: { externalIPs.0: 127.0.0.1 }, error: invalid-value }
  - { set: { externalIPs: null }, error: forbidden-field, at: externalTrafficPolicy }
  - { set: { loadBalancerClass: example.com/edge }, error: forbidden-field }
  - { set: { sessionAffinityConfig.clientIP.timeoutSeconds: 86401 }, error: invalid-value }
  - { set: { sessionAffinity: None } }
  - { set: { clusterIP: none }, error: invalid-value }
  - { set: { clusterIPs: [10.96.0.9] }, error: invalid-value }
  - { set: { ipFamilies.1: IPv4 }, error: duplicate-value }
  - { set: { ipFamilyPolicy: SingleStack, ipFamilies.1: IPv6 }, error: invalid-value }
  - { set: { trafficDistribution: PreferSameNode } }
  - { set: { trafficDistribution: PreferSameNode }, error: unsupported-value, version: '1.33' }

Service/public spec:
  - { set: { clusterIP: None }, error: invalid-value }
  - { set: { ports.1.nodePort: 30080 }, error: duplicate-value }
  - { set: { loadBalancerSourceRanges.0: 192.0.2.1 }, error: invalid-value }
  - { set: { loadBalancerSourceRanges.0: ' 192.0.2.0/24 ' } }
  - { set: { externalTrafficPolicy: Cluster }, error: forbidden-field, at: healthCheckNodePort }

Service/web metadata:
  - { set: { annotations: { service.beta.kubernetes.io/load-balancer-source-ranges: 192.0.2.0/24 } }, error: forbidden-field, at: annotations.service.beta.kubernetes.io/load-balancer-source-ranges }

Service/billing spec:
  - { set: { externalName: db.example.com:5432 }, error: invalid-value }
  - { set: { clusterIP: None }, error: forbidden-field }

Endpoints/legacy subsets.0:
  - { set: { addresses.0.ip: 169.254.1.1 }, error: invalid-value }
  - { set: { notReadyAddresses.0.ip: fe80::1 }, error: invalid-value }
  - { set: { addresses: null, notReadyAddresses: null }, error: required-value, at: '' }

EndpointSlice/legacy-1:
  - { set: { endpoints.0.addresses.0: 2001:db8::1 }, error: invalid-value }
  - { set: { ports.1.name: http }, error: duplicate-value }

EndpointSlice/legacy-2:
  - { set: { endpoints.0.addresses.0: db }, error: invalid-value }

Ingress/web spec:
  - { set: { rules: null, defaultBackend: null }, error: required-value, at: '' }
  - { set: { ingressClassName: other }, error: invalid-value }
  - { set: { rules.0.host: 192.0.2.1 }, error: invalid-value }
  - { set: { rules.0.host: https://shop.example.com }, error: invalid-value }
  - { set: { rules.1.host: '*example.com' }, error: invalid-value }
  - { set: { tls.0.hosts.0: Shop.example.com }, error: invalid-value }
  - { set: { rules.0.http.paths.0.path: api }, error: invalid-value }
  - { set: { rules.0.http.paths.0.path: /a//b }, error: invalid-value }
  - { set: { rules.0.http.paths.1.path: /a//b } }
  - { set: { rules.0.http.paths.0.backend: {} }, error: required-value }
  - { set: { rules.0.http.paths.1.backend.service.port.number: 80 }, error: forbidden-field }
  - { set: { rules.0.http.paths.0.backend.service.port: {} }, error: required-value }

IngressClass/edge spec:
  - { set: { controller: ingress }, error: invalid-value }
  - { set: { parameters.scope: Cluster }, error: forbidden-field, at: parameters.namespace }

NetworkPolicy/web spec:
  - { set: { ingress.0.from.1.ipBlock.cidr: 192.0.2.1 }, error: invalid-value }
  - { set: { ingress.0.from.1.ipBlock.except.0: 192.0.2.0/24 }, error: invalid-value }
  - { set: { ingress.0.from.1.ipBlock.except.0: 10.0.0.0/8 }, error: invalid-value }
  - { set: { ingress.0.from.1.podSelector: {} }, error: forbidden-field, at: ingress.0.from.1.ipBlock }
  - { set: { ingress.0.from.0: {} }, error: required-value }
  - { set: { ingress.0.ports.0.endPort: 90 }, error: forbidden-field }
  - { set: { ingress.0.ports.1.endPort: 4999 }, error: invalid-value }

ServiceCIDR/extra spec:
  - { set: { cidrs.0: 10.200.0.1/16 }, error: invalid-value }
  - { set: { cidrs.1: "2001:DB8::/108" }, error: invalid-value }
  - { set: { cidrs.1: 10.201.0.0/16 }, error: invalid-value, at: cidrs }

IPAddress/10.200.0.1 metadata:
  - { set: { name: 10.200.0.01 }, error: invalid-value }
  - { set: { name: "2001:db8::1" } }

EndpointSlice/legacy-1 endpoints.0.hints:
  - { set: { forNodes: [{ name: Node_1 }] }, error: invalid-value, at: forNodes.0.name }
  - { set: { forNodes: [{ name: Node_1 }] }, version: '1.33' }
