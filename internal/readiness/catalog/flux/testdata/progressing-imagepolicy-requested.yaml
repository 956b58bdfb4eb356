apiVersion: image.toolkit.fluxcd.io/v1
kind: ImagePolicy
metadata:
  name: example
  namespace: default
  generation: 1
  annotations:
    reconcile.fluxcd.io/requestedAt: b
spec: {}
status:
  lastHandledReconcileAt: a
  conditions:
    - type: Ready
      status: 'True'
      observedGeneration: 1
