PersistentVolumeClaim/data spec:
  - { set: { accessModes: [] }, error: required-value }
  - { set: { accessModes.1: ReadWriteOncePod }, error: invalid-value, at: accessModes }
  - { set: { resources.requests.storage: 0 }, error: invalid-value }
  - { set: { storageClassName: Fast_SSD }, error: invalid-value }
  - { set: { storageClassName: '' } }
  - { set: { dataSourceRef.name: weekly }, error: invalid-value, at: dataSource }
  - { set: { dataSource: null, dataSourceRef.apiGroup: null }, error: invalid-value, at: dataSourceRef.kind }
  - { set: { dataSourceRef: null, dataSource.apiGroup: null } }

PersistentVolume/local spec:
  - { set: { nodeAffinity: null }, error: required-value, at: '' }
  - { set: { local: null }, error: required-value, at: '' }
  - { set: { nfs: { server: files, path: / } }, error: forbidden-field }
  - { set: { capacity.cpu: 1 }, error: invalid-value }

PersistentVolume/cloud spec:
  - { set: { csi.nodePublishSecretRef.namespace: null }, error: required-value, at: csi.nodePublishSecretRef }

PersistentVolume/scratch spec:
  - { set: { hostPath.path: / }, error: invalid-value, at: persistentVolumeReclaimPolicy }

StorageClass/fast:
  - { set: { provisioner: disk driver }, error: invalid-value }
  - { set: { reclaimPolicy: Recycle }, error: unsupported-value }
  - { set: { allowedTopologies.0.matchLabelExpressions.0.values.1: a }, error: duplicate-value }
  - { set: { allowedTopologies.1: {} }, error: required-value }

VolumeAttributesClass/gold:
  - { set: { parameters: {} }, error: required-value }

CSIDriver/disk.example.com spec:
  - { set: { fsGroupPolicy: Always }, error: unsupported-value }
  - { set: { tokenRequests.1.audience: vault }, error: duplicate-value }

VolumeAttachment/cloud-node-1 spec:
  - { set: { source: {} }, error: required-value }

ConfigMap/settings:
  - { set: { data: { conf/app.yaml: a } }, error: invalid-value, at: data.conf/app.yaml }
  - { set: { data: { logo.png: a } }, error: invalid-value, at: binaryData.logo.png }

Secret/tls:
  - { set: { stringData: null }, error: required-value, at: data }
  - { set: { stringData: { tls.key: '' } } }

Secret/registry:
  - { set: { data: {} }, error: required-value }
  - { set: { stringData: { .dockerconfigjson: '[]' } }, error: invalid-value, at: stringData..dockerconfigjson }

Secret/login:
  - { set: { stringData: {} }, error: required-value }
  - { set: { stringData: { password: '' } } }

Secret/deploy-key:
  - { set: { stringData.ssh-privatekey: '' }, error: required-value }

Secret/token:
  - { set: { metadata.annotations: null }, error: required-value, at: metadata }

PersistentVolumeClaim/clone spec:
  - { set: { volumeAttributesClassName: Gold }, error: invalid-value }
  - { set: { volumeAttributesClassName: Gold }, version: '1.33' }
  - { set: { dataSource: {} } }
  - { set: { dataSource: null, dataSourceRef: { apiGroup: Example.com, kind: Backup, name: a } }, error: invalid-value, at: dataSourceRef.apiGroup }
