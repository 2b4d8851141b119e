ConfigMap/settings metadata:
  - { set: { name: Settings }, error: invalid-value }
  - { set: { name: a..b }, error: invalid-value }
  - { set: { name: null }, error: required-value, at: '' }
  - { set: { name: null, generateName: app- } }
  - { set: { generateName: App-, name: null }, error: invalid-value }
  - { set: { namespace: my.team }, error: invalid-value }
  - { set: { labels: { a b: c } }, error: invalid-value, at: labels.a b }
  - { set: { labels: { /a: c } }, error: invalid-value, at: labels./a }
  - { set: { labels.a: feature/login }, error: invalid-value }
  - { set: { labels.a: '' } }
  - { set: { annotations: { Example.com/Note: a b } } }
  - { set: { annotations: { example.com/: a } }, error: invalid-value, at: annotations.example.com/ }
  - { set: { finalizers: [cleanup] }, error: invalid-value, at: finalizers.0 }
  - { set: { finalizers: [orphan, foregroundDeletion] }, error: invalid-value }

Pod/containers metadata.ownerReferences:
  - { set: { 1.controller: true }, error: invalid-value }
  - { set: { 0.apiVersion: a/b/c }, error: invalid-value }
  - { set: { 0.uid: '' }, error: required-value }
  - { set: { 1.kind: Event }, error: invalid-value }

Namespace/shop:
  - { set: { metadata.name: shop.prod }, error: invalid-value }
  - { set: { metadata.namespace: Not_Used } }
  - { set: { spec.finalizers.0: cleanup }, error: invalid-value }

Service/web metadata:
  - { set: { name: 1web }, error: invalid-value }

StatefulSet/db metadata:
  - { set: { name: db.main }, error: invalid-value }

ClusterRole/monitor metadata:
  - { set: { name: 'Any Name: at all' } }
  - { set: { name: a/b }, error: invalid-value }
  - { set: { generateName: a% }, error: invalid-value }

PodDisruptionBudget/web metadata:
  - { set: { name: Web_Budget, finalizers: [cleanup] } }

LimitRange/sizes metadata:
  - { set: { name: null } }
