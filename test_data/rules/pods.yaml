Pod/scheduling spec:
  - { set: { nodeName: node-1 }, error: forbidden-field }
  - { set: { nodeSelector.disk: fast ssd }, error: invalid-value }
  - { set: { schedulingGates.1.name: example.com/quota }, error: duplicate-value, at: schedulingGates.1.name }
  - { set: { tolerations.1.value: a }, error: forbidden-field }
  - { set: { tolerations.1.operator: Equal }, error: invalid-value }
  - { set: { tolerations.1.effect: NoSchedule }, error: invalid-value }
  - { set: { topologySpreadConstraints.0.maxSkew: 0 }, error: invalid-value }
  - { set: { topologySpreadConstraints.1.minDomains: 2 }, error: forbidden-field }
  - { set: { topologySpreadConstraints.1.whenUnsatisfiable: DoNotSchedule }, error: duplicate-value, at: topologySpreadConstraints.1.topologyKey }
  - { set: { topologySpreadConstraints.1.matchLabelKeys: [version] }, error: forbidden-field }
  - { set: { topologySpreadConstraints.0.matchLabelKeys.0: app }, error: invalid-value }

Deployment/web spec.template.spec.topologySpreadConstraints.0:
  - { set: { matchLabelKeys.0: app } }
  - { set: { matchLabelKeys.0: app }, error: invalid-value, version: '1.33' }

Pod/scheduling spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms:
  - { set: { 0.matchExpressions.0.values: [] }, error: required-value }
  - { set: { 0.matchExpressions.0.values.0: fast ssd }, error: invalid-value }
  - { set: { 0.matchExpressions.0.values.0: fast ssd }, version: '1.32' }
  - { set: { 0.matchExpressions.1.values: ['1', '2'] }, error: invalid-value }
  - { set: { 1.matchFields.0.key: spec.name }, error: unsupported-value }

Pod/scheduling spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.0:
  - { set: { topologyKey: '' }, error: required-value }
  - { set: { namespaces.0: Shop }, error: invalid-value }
  - { set: { labelSelector.matchExpressions.0.operator: Equals }, error: unsupported-value }
  - { set: { labelSelector.matchExpressions.0.operator: Exists }, error: forbidden-field, at: labelSelector.matchExpressions.0.values }
  - { set: { matchLabelKeys.0: tenant }, error: invalid-value }
  - { set: { matchLabelKeys.0: tenant }, version: '1.30' }

Pod/scheduling spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.0:
  - { set: { weight: 101 }, error: invalid-value }

Pod/security spec:
  - { set: { securityContext.runAsUser: -1 }, error: invalid-value }
  - { set: { securityContext.supplementalGroups.0: 2147483648 }, error: invalid-value }
  - { set: { securityContext.seccompProfile.localhostProfile: a }, error: forbidden-field }
  - { set: { securityContext.sysctls.0.name: Net.core }, error: invalid-value }
  - { set: { hostNetwork: true }, error: invalid-value, at: securityContext.sysctls.0.name }
  - { set: { hostIPC: true }, error: invalid-value, at: securityContext.sysctls.1.name }
  - { set: { hostPID: true }, error: forbidden-field, at: shareProcessNamespace }
  - { set: { containers.0.securityContext.privileged: true }, error: invalid-value, at: containers.0.securityContext.allowPrivilegeEscalation }
  - { set: { containers.0.securityContext.capabilities.add: [SYS_ADMIN] } }
  - { set: { containers.0.securityContext.capabilities.add: [CAP_SYS_ADMIN] }, error: invalid-value, at: containers.0.securityContext.allowPrivilegeEscalation }
  - { set: { securityContext.windowsOptions: {} }, error: forbidden-field }
  - { set: { os.name: Linux }, error: unsupported-value }
  - { set: { securityContext.seccompProfile.type: Unconfined }, error: invalid-value, at: /metadata.annotations.seccomp.security.alpha.kubernetes.io/pod }
  - { set: { containers.0.name: web }, error: invalid-value, at: /metadata.annotations.container.apparmor.security.beta.kubernetes.io/app }
  - { set: { containers.0.securityContext.appArmorProfile: { type: Unconfined } }, error: invalid-value, at: /metadata.annotations.container.apparmor.security.beta.kubernetes.io/app }
  - { set: { securityContext.appArmorProfile: { type: Unconfined } } }

Pod/containers metadata:
  - { set: { annotations: { controller.kubernetes.io/pod-deletion-cost: '+1' } }, error: invalid-value, at: annotations.controller.kubernetes.io/pod-deletion-cost }
  - { set: { annotations: { kubernetes.io/config.mirror: a } }, error: invalid-value, at: annotations.kubernetes.io/config.mirror }

Pod/user-namespace spec:
  - { set: { hostNetwork: true }, error: forbidden-field }
  - { set: { hostNetwork: true }, version: '1.32' }
  - { set: { hostUsers: true }, error: invalid-value, at: containers.0.securityContext.procMount }
  - { set: { hostUsers: true }, version: '1.32' }
  - { set: { securityContext.seLinuxChangePolicy: MountOption }, error: unsupported-value }
  - { set: { containers.0.securityContext.appArmorProfile.localhostProfile: null }, error: required-value, at: containers.0.securityContext.appArmorProfile }
  - { set: { containers.0.volumeMounts.0.readOnly: false }, error: forbidden-field, at: containers.0.volumeMounts.0.recursiveReadOnly }

Pod/host-network spec:
  - { set: { dnsConfig: null }, error: required-value, at: '' }
  - { set: { dnsConfig.nameservers.0: dns.example.com }, error: invalid-value }
  - { set: { dnsConfig.nameservers.0: 192.000.002.053 } }
  - { set: { dnsConfig.nameservers: [192.0.2.1, 192.0.2.2, 192.0.2.3, 192.0.2.4] }, error: invalid-value }
  - { set: { dnsConfig.searches: [_tcp.example.com, .] } }
  - { set: { dnsConfig.searches.0: _tcp.example.com }, error: invalid-value, version: '1.32' }
  - { set: { hostAliases.0.ip: 192.0.2 }, error: invalid-value }
  - { set: { containers.0.ports.0.hostPort: 80 }, error: invalid-value }
  - { set: { containers.0.ports.1.containerPort: 9100 }, error: duplicate-value }

Pod/windows spec:
  - { set: { securityContext.runAsUser: 1000 }, error: forbidden-field }
  - { set: { containers.0.securityContext.readOnlyRootFilesystem: false }, error: forbidden-field }
  - { set: { hostNetwork: false }, error: invalid-value }
  - { set: { containers.0.securityContext.windowsOptions.hostProcess: false }, error: invalid-value }
  - { set: { securityContext.windowsOptions.runAsUserName: 'a\b\c' }, error: invalid-value }

Pod/volumes spec.containers.0:
  - { set: { volumeMounts.0.name: scrach }, error: undeclared-name }
  - { set: { volumeMounts.1.mountPath: /tmp }, error: duplicate-value }
  - { set: { volumeMounts.2.subPath: ../conf }, error: invalid-value }
  - { set: { volumeMounts.2.subPathExpr: $(POD) }, error: forbidden-field }
  - { set: { securityContext: null }, error: invalid-value, at: volumeMounts.1.mountPropagation }
  - { set: { volumeDevices.0.name: tls }, error: invalid-value }
  - { set: { volumeDevices.0.devicePath: /tmp }, error: invalid-value }

Pod/volumes spec.volumes:
  - { set: { 3.name: tls.crt }, error: invalid-value }
  - { set: { 3.name: store }, error: duplicate-value, at: 5.name }
  - { set: { 3.secret: null } }
  - { set: { '3': { name: tls, image: { reference: example/data:1 } } } }
  - { set: { 3.emptyDir: {} }, error: forbidden-field }
  - { set: { 3.secret.defaultMode: 644 }, error: invalid-value }
  - { set: { 2.configMap.name: null }, error: required-value, at: 2.configMap }
  - { set: { 2.configMap.items.0.path: /etc/app.conf }, error: invalid-value }
  - { set: { 2.configMap.items.0.path: ..data }, error: invalid-value }
  - { set: { 0.emptyDir.sizeLimit: -1 }, error: invalid-value }
  - { set: { 1.hostPath.path: /var/../etc }, error: invalid-value }
  - { set: { 4.persistentVolumeClaim.claimName: volumes-work }, error: invalid-value }
  - { set: { 5.csi.driver: secrets_store }, error: invalid-value }
  - { set: { 6.downwardAPI.items.0.fieldRef.fieldPath: spec.nodeName }, error: unsupported-value }
  - { set: { 6.downwardAPI.items.1.resourceFieldRef.containerName: '' }, error: required-value }
  - { set: { 7.projected.sources.1.configMap.items.0.path: tls.crt }, error: duplicate-value }
  - { set: { 7.projected.sources.3.serviceAccountToken.expirationSeconds: 599 }, error: invalid-value }
  - { set: { 7.projected.sources.3.serviceAccountToken.path: /token }, error: invalid-value }
  - { set: { 8.ephemeral.volumeClaimTemplate.metadata.name: work }, error: forbidden-field }

PodTemplate/drivers template.spec.volumes:
  - { set: { 0.nfs.path: exports }, error: invalid-value }
  - { set: { 2.awsElasticBlockStore.partition: 256 }, error: invalid-value }
  - { set: { 4.azureDisk.kind: Shared }, error: invalid-value, at: 4.azureDisk.diskURI }
  - { set: { 9.fc.lun: null }, error: required-value, at: 9.fc }
  - { set: { 10.flexVolume.options: { kubernetes.io/a: b } }, error: invalid-value, at: 10.flexVolume.options.kubernetes.io/a }
  - { set: { 13.quobyte.registry: registry }, error: invalid-value }
  - { set: { 17.iscsi.iqn: disk }, error: invalid-value }
  - { set: { 17.iscsi.secretRef: null }, error: required-value, at: 17.iscsi }

Pod/volumes spec:
  - { set: { hostUsers: false }, error: forbidden-field, at: containers.0.volumeDevices }
  - { set: { hostUsers: false }, version: '1.33' }
