apiVersion: piraeus.io/v1
kind: LinstorCluster
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Applied
      status: 'False'
      reason: Error
      message: a patch does not apply
      observedGeneration: 1
