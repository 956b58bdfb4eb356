apiVersion: operator.tigera.io/v1
kind: Installation
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Degraded
      status: 'True'
      reason: ResourceNotFound
      message: waiting for IP pools
      observedGeneration: 1
