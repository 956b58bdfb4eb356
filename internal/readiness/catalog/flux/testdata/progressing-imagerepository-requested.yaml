apiVersion: image.toolkit.fluxcd.io/v1
kind: ImageRepository
metadata:
  name: example
  namespace: default
  generation: 1
  annotations:
    reconcile.fluxcd.io/requestedAt: b
spec: {}
status:
  observedGeneration: 1
  conditions:
    - type: Ready
      status: 'True'
      observedGeneration: 1
