apiVersion: fluxcd.controlplane.io/v1
kind: ResourceSet
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: BuildFailed
      observedGeneration: 1
