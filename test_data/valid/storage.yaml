apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: data }
spec:
  accessModes: [ReadWriteOnce, ReadOnlyMany]
  volumeMode: Block
  storageClassName: fast
  volumeAttributesClassName: gold
  selector: { matchLabels: { disk: ssd } }
  resources: { requests: { storage: 10Gi }, limits: { storage: 20Gi } }
  dataSource: { apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly }
  dataSourceRef: { apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: clone }
spec:
  accessModes: [ReadWriteOncePod]
  resources: { requests: { storage: 10Gi } }
  dataSource: { kind: PersistentVolumeClaim, name: data }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: local }
spec:
  capacity: { storage: 100Gi }
  accessModes: [ReadWriteOnce]
  storageClassName: local
  local: { path: /mnt/disk }
  nodeAffinity:
    required: { nodeSelectorTerms: [{ matchExpressions: [{ key: kubernetes.io/hostname, operator: In, values: [node-1] }] }] }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: cloud }
spec:
  capacity: { storage: 10Gi }
  accessModes: [ReadWriteMany]
  volumeAttributesClassName: gold
  csi:
    driver: disk.example.com
    volumeHandle: vol-1
    nodePublishSecretRef: { name: disk, namespace: storage }
    nodeStageSecretRef: { name: disk, namespace: storage }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: scratch }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Recycle
  hostPath: { path: /tmp/scratch }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: fast }
provisioner: disk.example.com
parameters: { type: ssd }
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
allowedTopologies:
  - matchLabelExpressions: [{ key: zone, values: [a, b] }, { key: rack, values: ['1'] }]
  - matchLabelExpressions: [{ key: zone, values: [c] }]
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: { name: gold }
driverName: disk.example.com
parameters: { iops: '4000' }
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: { name: disk.example.com }
spec:
  attachRequired: true
  fsGroupPolicy: File
  volumeLifecycleModes: [Persistent, Ephemeral]
  tokenRequests: [{ audience: vault, expirationSeconds: 3600 }, { audience: '' }]
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: { name: node-1 }
spec:
  drivers: [{ name: disk.example.com, nodeID: i-1, topologyKeys: [zone, rack], allocatable: { count: 16 } }]
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: { name: zone-a }
storageClassName: fast
capacity: 1Ti
nodeTopology: { matchLabels: { zone: a } }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: { name: cloud-node-1 }
spec: { attacher: disk.example.com, nodeName: node-1, source: { persistentVolumeName: cloud } }
