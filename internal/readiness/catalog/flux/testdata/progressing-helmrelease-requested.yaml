apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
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
