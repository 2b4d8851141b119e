apiVersion: v1
kind: Pod
metadata:
  name: containers
  namespace: shop
  labels: { app: web, example.com/tier: front }
  annotations:
    Example.com/note: any text at all
    controller.kubernetes.io/pod-deletion-cost: '-5'
  finalizers: [example.com/cleanup, orphan]
  ownerReferences:
    - { apiVersion: apps/v1, kind: ReplicaSet, name: web-1, uid: 7f1c, controller: true }
    - { apiVersion: v1, kind: ConfigMap, name: web, uid: 8e2d, controller: false }
spec:
  restartPolicy: OnFailure
  activeDeadlineSeconds: 600
  terminationGracePeriodSeconds: 20
  serviceAccountName: web
  runtimeClassName: sandbox
  hostname: web
  subdomain: shop
  imagePullSecrets: [{ name: registry }]
  readinessGates: [{ conditionType: example.com/ready }]
  initContainers:
    - name: migrate
      image: example/migrate:1
      ports: [{ containerPort: 80, hostPort: 8080 }]
    - name: proxy
      image: example/proxy:1
      restartPolicy: Always
      startupProbe: { tcpSocket: { port: 15000 }, failureThreshold: 30, terminationGracePeriodSeconds: 5 }
      lifecycle: { postStart: { exec: { command: [wait] } } }
  containers:
    - name: app
      image: example/app:1
      imagePullPolicy: IfNotPresent
      terminationMessagePolicy: FallbackToLogsOnError
      ports:
        - { name: http, containerPort: 80, hostPort: 8080, protocol: TCP }
        - { name: dns, containerPort: 53, hostPort: 8080, protocol: UDP, hostIP: 10.0.0.1 }
      livenessProbe:
        httpGet: { path: /live, port: http, scheme: HTTP, httpHeaders: [{ name: X-Probe, value: live }] }
        initialDelaySeconds: 5
        periodSeconds: 10
        timeoutSeconds: 2
        successThreshold: 1
      readinessProbe: { grpc: { port: 9000 }, successThreshold: 2 }
      lifecycle:
        postStart: { httpGet: { port: 80 } }
        preStop: { sleep: { seconds: 10 } }
      resizePolicy: [{ resourceName: cpu, restartPolicy: NotRequired }, { resourceName: memory, restartPolicy: RestartContainer }]
    - name: worker
      image: example/worker:1
      livenessProbe: { exec: { command: [check] } }
---
apiVersion: v1
kind: Pod
metadata: { generateName: environment- }
spec:
  containers:
    - name: app
      image: example/app:1
      env:
        - { name: MODE, value: fast }
        - { name: POD, valueFrom: { fieldRef: { apiVersion: v1, fieldPath: metadata.name } } }
        - { name: TIER, valueFrom: { fieldRef: { fieldPath: "metadata.labels['example.com/tier']" } } }
        - { name: CPU, valueFrom: { resourceFieldRef: { resource: limits.cpu, divisor: 1m } } }
        - { name: MEMORY, valueFrom: { resourceFieldRef: { resource: requests.memory, divisor: 1Mi } } }
        - { name: COLOUR, valueFrom: { configMapKeyRef: { name: settings, key: colour } } }
        - { name: TOKEN, valueFrom: { secretKeyRef: { name: api, key: token, optional: true } } }
      envFrom:
        - { prefix: APP_, configMapRef: { name: settings } }
        - { secretRef: { name: api } }
---
apiVersion: v1
kind: Pod
metadata: { name: resources }
spec:
  overhead: { cpu: 50m, memory: 16Mi }
  resourceClaims: [{ name: gpu, resourceClaimName: shared-gpu }, { name: nic, resourceClaimTemplateName: nic }]
  resources:
    requests: { cpu: 1, memory: 1Gi }
    limits: { cpu: 2, memory: 2Gi }
  initContainers:
    - { name: proxy, image: example/proxy:1, restartPolicy: Always, resources: { requests: { cpu: 100m } } }
    - { name: setup, image: example/setup:1, resources: { limits: { cpu: 800m } } }
  containers:
    - name: app
      image: example/app:1
      resources:
        requests: { cpu: 500m, memory: 256Mi }
        limits: { cpu: 1, memory: 1Gi }
        claims: [{ name: gpu, request: first }, { name: nic }]
---
apiVersion: v1
kind: Pod
metadata: { name: devices }
spec:
  containers:
    - name: app
      image: example/app:1
      resources:
        requests: { cpu: 0.5, memory: 256Mi, example.com/gpu: 1, hugepages-2Mi: 4Mi }
        limits: { memory: 1Gi, ephemeral-storage: 1G, example.com/gpu: 1, hugepages-2Mi: 4Mi }
---
apiVersion: v1
kind: Pod
metadata:
  name: scheduling
  labels: { app: web, version: v1, tenant: blue }
spec:
  priorityClassName: high
  preemptionPolicy: Never
  nodeSelector: { kubernetes.io/arch: arm64 }
  schedulingGates: [{ name: example.com/quota }, { name: review }]
  tolerations:
    - { key: example.com/spot, operator: Equal, value: 'true', effect: NoSchedule }
    - { operator: Exists, effect: NoExecute, tolerationSeconds: 60 }
  topologySpreadConstraints:
    - maxSkew: 1
      minDomains: 2
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: DoNotSchedule
      nodeAffinityPolicy: Honor
      labelSelector: { matchLabels: { app: web } }
      matchLabelKeys: [version]
    - { maxSkew: 2, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: ScheduleAnyway }
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions: [{ key: disk, operator: In, values: [ssd] }, { key: cores, operator: Gt, values: ['4'] }]
          - matchFields: [{ key: metadata.name, operator: NotIn, values: [node-1] }]
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 10
          preference: { matchExpressions: [{ key: spot, operator: DoesNotExist }, { key: rack, operator: In, values: [a] }] }
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - topologyKey: kubernetes.io/hostname
          namespaces: [shop]
          labelSelector: { matchExpressions: [{ key: app, operator: In, values: [cache] }] }
          matchLabelKeys: [version]
          mismatchLabelKeys: [tenant]
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 100
          podAffinityTerm: { topologyKey: zone, namespaceSelector: {}, labelSelector: { matchLabels: { app: web } } }
  containers: [{ name: app, image: example/app:1 }]
---
apiVersion: v1
kind: Pod
metadata:
  name: security
  annotations:
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
    container.seccomp.security.alpha.kubernetes.io/app: localhost/profiles/app.json
    container.apparmor.security.beta.kubernetes.io/app: runtime/default
spec:
  os: { name: linux }
  shareProcessNamespace: true
  securityContext:
    runAsUser: 1000
    runAsGroup: 1000
    fsGroup: 2000
    fsGroupChangePolicy: OnRootMismatch
    supplementalGroups: [3000]
    seccompProfile: { type: RuntimeDefault }
    sysctls: [{ name: net.core.somaxconn, value: '1024' }, { name: kernel/shm_rmid_forced, value: '1' }]
  containers:
    - name: app
      image: example/app:1
      securityContext:
        runAsUser: 1001
        privileged: false
        allowPrivilegeEscalation: false
        capabilities: { add: [NET_BIND_SERVICE], drop: [ALL] }
        seccompProfile: { type: Localhost, localhostProfile: profiles/app.json }
---
apiVersion: v1
kind: Pod
metadata: { name: user-namespace }
spec:
  hostUsers: false
  hostPID: false
  hostIPC: false
  hostNetwork: false
  securityContext:
    supplementalGroupsPolicy: Strict
    seLinuxChangePolicy: Recursive
    appArmorProfile: { type: RuntimeDefault }
  volumes: [{ name: cache, emptyDir: {} }]
  containers:
    - name: app
      image: example/app:1
      volumeMounts: [{ name: cache, mountPath: /cache, readOnly: true, recursiveReadOnly: Enabled }]
      securityContext:
        procMount: Unmasked
        appArmorProfile: { type: Localhost, localhostProfile: app }
---
apiVersion: v1
kind: Pod
metadata: { name: host-network }
spec:
  nodeName: node-1
  hostNetwork: true
  hostIPC: true
  dnsPolicy: None
  dnsConfig:
    nameservers: [192.0.2.53, '2001:db8::53']
    searches: [shop.svc.cluster.local, example.com.]
    options: [{ name: ndots, value: '2' }]
  hostAliases: [{ ip: 192.0.2.10, hostnames: [db.example.com] }]
  securityContext: { sysctls: [{ name: vm.swappiness, value: '1' }] }
  containers:
    - { name: agent, image: example/agent:1, ports: [{ containerPort: 9100, hostPort: 9100 }, { containerPort: 9101 }] }
---
apiVersion: v1
kind: Pod
metadata: { name: windows }
spec:
  os: { name: windows }
  hostNetwork: true
  securityContext:
    windowsOptions: { hostProcess: true, runAsUserName: 'NT AUTHORITY\SYSTEM' }
  containers:
    - name: agent
      image: example/agent:1
      securityContext: { windowsOptions: { hostProcess: true, gmsaCredentialSpecName: agent, gmsaCredentialSpec: '{}' } }
    - { name: logs, image: example/logs:1 }
---
apiVersion: v1
kind: Pod
metadata: { name: volumes }
spec:
  serviceAccountName: web
  volumes:
    - { name: scratch, emptyDir: { medium: Memory, sizeLimit: 64Mi } }
    - { name: logs, hostPath: { path: /var/log, type: Directory } }
    - { name: settings, configMap: { name: settings, defaultMode: 0644, items: [{ key: app.conf, path: conf/app.conf, mode: 0400 }] } }
    - { name: tls, secret: { secretName: tls, defaultMode: 0400 } }
    - { name: data, persistentVolumeClaim: { claimName: data } }
    - { name: store, csi: { driver: secrets.example.com, nodePublishSecretRef: { name: store } } }
    - name: about
      downwardAPI:
        items:
          - { path: labels, fieldRef: { fieldPath: metadata.labels } }
          - { path: cpu, resourceFieldRef: { containerName: app, resource: limits.cpu } }
    - name: all
      projected:
        defaultMode: 0440
        sources:
          - secret: { name: tls, items: [{ key: tls.crt, path: tls.crt }] }
          - configMap: { name: settings, items: [{ key: ca.crt, path: ca.crt }] }
          - downwardAPI: { items: [{ path: namespace, fieldRef: { fieldPath: metadata.namespace } }] }
          - serviceAccountToken: { path: token, expirationSeconds: 3600 }
    - name: work
      ephemeral:
        volumeClaimTemplate:
          metadata: { labels: { app: web } }
          spec:
            accessModes: [ReadWriteOnce]
            resources: { requests: { storage: 1Gi } }
            dataSource: { kind: PersistentVolumeClaim, name: seed }
  containers:
    - name: app
      image: example/app:1
      securityContext: { privileged: true }
      volumeMounts:
        - { name: scratch, mountPath: /tmp, subPathExpr: $(POD) }
        - { name: logs, mountPath: /logs, mountPropagation: Bidirectional }
        - { name: settings, mountPath: /etc/app.conf, subPath: conf/app.conf, readOnly: true }
      volumeDevices: [{ name: data, devicePath: /dev/xvda }, { name: work, devicePath: /dev/xvdb }]
---
apiVersion: v1
kind: PodTemplate
metadata: { name: drivers }
template:
  spec:
    containers: [{ name: app, image: example/app:1 }]
    volumes:
      - { name: nfs, nfs: { server: files.example.com, path: /exports } }
      - { name: git, gitRepo: { repository: 'https://example.com/app.git', directory: app } }
      - { name: ebs, awsElasticBlockStore: { volumeID: vol-1, partition: 1 } }
      - { name: gce, gcePersistentDisk: { pdName: data } }
      - { name: azure-disk, azureDisk: { diskName: data, kind: Managed, diskURI: /subscriptions/1/disks/data } }
      - { name: azure-file, azureFile: { secretName: files, shareName: share } }
      - { name: cephfs, cephfs: { monitors: ['192.0.2.1:6789'] } }
      - { name: rbd, rbd: { monitors: ['192.0.2.1:6789'], image: data } }
      - { name: cinder, cinder: { volumeID: data, secretRef: { name: cloud } } }
      - { name: fc, fc: { targetWWNs: [50060e801049cfd1], lun: 2 } }
      - { name: flex, flexVolume: { driver: example/lvm, options: { size: 1g } } }
      - { name: flocker, flocker: { datasetName: data } }
      - { name: gluster, glusterfs: { endpoints: gluster, path: data } }
      - { name: quobyte, quobyte: { registry: 'registry:7861', volume: data, tenant: shop } }
      - { name: scaleio, scaleIO: { gateway: 'https://gateway', system: main, volumeName: data, secretRef: { name: cloud } } }
      - { name: storageos, storageos: { volumeName: data, volumeNamespace: shop, secretRef: { name: cloud } } }
      - { name: vsphere, vsphereVolume: { volumePath: data.vmdk } }
      - name: iscsi
        iscsi:
          targetPortal: 192.0.2.2:3260
          iqn: iqn.2001-04.com.example:disk
          initiatorName: eui.0123456789abcdef
          lun: 0
          chapAuthSession: true
          secretRef: { name: chap }
