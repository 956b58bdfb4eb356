apiVersion: operator.tigera.io/v1
kind: Installation
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
      observedGeneration: 1
    - type: Progressing
      status: 'False'
      observedGeneration: 1
    - type: Degraded
      status: 'False'
      observedGeneration: 1
