apiVersion: fluxcd.controlplane.io/v1
kind: ResourceSet
metadata:
  name: example
  namespace: default
  generation: 1
  annotations:
    reconcile.fluxcd.io/requestedAt: b
status:
  conditions:
    - type: Ready
      status: 'True'
      observedGeneration: 1
