Pod/containers spec:
  - { set: { containers: [] }, error: required-value }
  - { set: { initContainers.0.name: app }, error: duplicate-value }
  - { set: { initContainers.0.readinessProbe: { tcpSocket: { port: 80 } } }, error: forbidden-field }
  - { set: { initContainers.0.restartPolicy: Never } }
  - { set: { initContainers.0.lifecycle: { stopSignal: SIGINT } } }
  - { set: { initContainers.0.lifecycle: {} }, error: forbidden-field }
  - { set: { initContainers.0.restartPolicy: Never }, error: unsupported-value, version: '1.33' }
  - { set: { containers.0.restartPolicy: Always } }
  - { set: { containers.0.restartPolicy: Always }, error: forbidden-field, version: '1.33' }
  - { set: { ephemeralContainers: [{ name: debug, image: debug }] }, error: forbidden-field }
  - { set: { activeDeadlineSeconds: 0 }, error: invalid-value }
  - { set: { serviceAccountName: My_Account }, error: invalid-value }
  - { set: { serviceAccount: My_Account, serviceAccountName: null }, error: invalid-value }
  - { set: { runtimeClassName: '' }, error: invalid-value }
  - { set: { hostname: web.example.com }, error: invalid-value }
  - { set: { readinessGates.0.conditionType: is ready }, error: invalid-value }
  - { set: { restartPolicy: Never }, error: invalid-value, at: containers.0.resizePolicy.1.restartPolicy }
  - { set: { restartPolicy: Never }, version: '1.32' }

Pod/containers spec.containers.0:
  - { set: { name: app.v2 }, error: invalid-value }
  - { set: { image: null }, error: required-value, at: '' }
  - { set: { image: 'app ' }, error: invalid-value }
  - { set: { ports.0.containerPort: 0 }, error: invalid-value }
  - { set: { ports.0.name: prometheus-metrics }, error: invalid-value }
  - { set: { ports.1.name: http }, error: duplicate-value }
  - { set: { ports.1.hostPort: 8080, ports.1.protocol: TCP, ports.1.hostIP: null }, error: duplicate-value }
  - { set: { resizePolicy.1.resourceName: cpu }, error: duplicate-value }
  - { set: { livenessProbe.httpGet: null }, error: required-value, at: livenessProbe }
  - { set: { livenessProbe.tcpSocket: { port: 80 } }, error: forbidden-field }
  - { set: { livenessProbe.httpGet.port: '8080' }, error: invalid-value }
  - { set: { livenessProbe.httpGet.httpHeaders.0.name: X Probe }, error: invalid-value }
  - { set: { livenessProbe.successThreshold: 2 }, error: invalid-value }
  - { set: { livenessProbe.successThreshold: 0 } }
  - { set: { livenessProbe.timeoutSeconds: -1 }, error: invalid-value }
  - { set: { readinessProbe.terminationGracePeriodSeconds: 5 }, error: forbidden-field }
  - { set: { readinessProbe.grpc.port: 70000 }, error: invalid-value }
  - { set: { lifecycle.postStart: { exec: {} } }, error: required-value, at: lifecycle.postStart.exec }
  - { set: { lifecycle.preStop.sleep.seconds: 21 }, error: invalid-value }
  - { set: { lifecycle.preStop.sleep.seconds: 0 } }
  - { set: { lifecycle.preStop.sleep.seconds: 0 }, error: invalid-value, version: '1.32' }
  - { set: { lifecycle.preStop.sleep.seconds: 5 }, error: required-value, at: lifecycle.preStop, version: '1.29' }

Deployment/web spec.template.spec.containers.0:
  - { set: { image: 'app ' } }

Pod/environment- spec.containers.0:
  - { set: { env.0.name: 1 any name } }
  - { set: { env.0.name: 1name }, error: invalid-value, version: '1.31' }
  - { set: { env.0.name: A=B }, error: invalid-value }
  - { set: { env.0.valueFrom: { fieldRef: { fieldPath: metadata.name } } }, error: forbidden-field }
  - { set: { env.1.valueFrom: {} }, error: required-value }
  - { set: { env.1.valueFrom: { fileKeyRef: { volumeName: a, path: a, key: a } } }, error: required-value }
  - { set: { env.1.valueFrom.fieldRef.fieldPath: status.podIp }, error: unsupported-value }
  - { set: { env.1.valueFrom.fieldRef.fieldPath: metadata.labels }, error: unsupported-value }
  - { set: { env.1.valueFrom.fieldRef.fieldPath: spec.host } }
  - { set: { env.2.valueFrom.fieldRef.fieldPath: "metadata.labels['a b']" }, error: invalid-value }
  - { set: { env.3.valueFrom.resourceFieldRef.resource: limits.gpu }, error: unsupported-value }
  - { set: { env.3.valueFrom.resourceFieldRef.divisor: 100m }, error: invalid-value }
  - { set: { env.4.valueFrom.resourceFieldRef.divisor: 2Mi }, error: invalid-value }
  - { set: { env.4.valueFrom.resourceFieldRef.divisor: 1024Ki } }
  - { set: { env.4.valueFrom.resourceFieldRef.divisor: '1024' }, error: invalid-value }
  - { set: { env.5.valueFrom.configMapKeyRef.name: My_Config }, error: invalid-value }
  - { set: { env.6.valueFrom.secretKeyRef.key: a/b }, error: invalid-value }
  - { set: { envFrom.0.secretRef: { name: api } }, error: forbidden-field }
  - { set: { envFrom.1.secretRef.name: api- } }

Pod/devices spec.containers.0.resources:
  - { set: { requests.memory: 2Gi }, error: invalid-value }
  - { set: { requests.memory: 1024Mi } }
  - { set: { requests.cpu: 0.0002, limits.cpu: 0.0001 } }
  - { set: { requests.cpu: -1 }, error: invalid-value }
  - { set: { limits.gpu: 1 }, error: invalid-value }
  - { set: { limits: { cpu: 1, example.com/gpu: 500m }, requests: null }, error: invalid-value, at: limits.example.com/gpu }
  - { set: { limits: { hugepages-2Mi: 4Mi } }, error: required-value }
  - { set: { requests.hugepages-2Mi: 2Mi }, error: invalid-value }
  - { set: { limits: { cpu: 1, hugepages-2Mi: 3Mi }, requests: null }, error: invalid-value, at: limits.hugepages-2Mi }
  - { set: { limits: { hugepages-2Mi: 4Mi }, requests: null }, error: forbidden-field, at: limits.hugepages-2Mi }

Pod/resources spec:
  - { set: { resources.requests.cpu: 800m }, error: invalid-value }
  - { set: { resources.requests.cpu: 900m } }
  - { set: { resources.requests.cpu: 800m }, version: '1.33' }
  - { set: { containers.0.resources.limits.memory: 3Gi }, error: invalid-value }
  - { set: { resources.limits.ephemeral-storage: 1Gi }, error: invalid-value }
  - { set: { resources: { limits: { cpu: 850m } }, containers.0.resources.limits: null }, error: invalid-value, at: resources.limits.cpu }
  - { set: { containers.0.resources.claims.1.name: disk }, error: undeclared-name }
  - { set: { containers.0.resources.claims.1.name: gpu }, error: duplicate-value }
  - { set: { containers.0.resources.claims.1: { name: gpu, request: second } } }
  - { set: { resourceClaims.0.resourceClaimTemplateName: gpu }, error: forbidden-field }
  - { set: { overhead.cpu: -1 }, error: invalid-value }
