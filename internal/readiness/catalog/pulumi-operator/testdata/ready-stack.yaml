apiVersion: pulumi.com/v1
kind: Stack
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  conditions:
    - type: Ready
      status: 'True'
      reason: ProcessingCompleted
