apiVersion: operator.tigera.io/v1
kind: Installation
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      observedGeneration: 1
    - type: Progressing
      status: 'True'
      reason: ResourceNotReady
      observedGeneration: 1
