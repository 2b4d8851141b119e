apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backups.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Backup, plural: backups }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [targets, keep]
              properties:
                keep: { type: integer, default: 7 }
                niceness: { type: integer, minimum: -20 }
                ratio: { type: number }
                settings: { type: object, x-kubernetes-preserve-unknown-fields: true }
                targets:
                  type: array
                  items:
                    type: object
                    required: [host]
                    properties:
                      host: { type: string }
                      port: { x-kubernetes-int-or-string: true }
---
apiVersion: example.com/v1
kind: Backup
metadata:
  name: nightly
spec:
  niceness: 5
  ratio: 2
  targets:
    - { host: db, port: 5432 }
  settings:
    levels: [1, fast, null]
---
apiVersion: unknown.example.com/v1
kind: Gadget
metadata:
  name: no-schema
spec:
  offset: -1.5
