apiVersion: work.open-cluster-management.io/v1
kind: ManifestWork
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Applied
      status: 'True'
      observedGeneration: 1
    - type: Available
      status: 'True'
      observedGeneration: 1
