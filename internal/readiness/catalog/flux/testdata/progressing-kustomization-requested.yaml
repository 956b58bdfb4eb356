apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: example
  namespace: default
  generation: 1
  annotations:
    reconcile.fluxcd.io/requestedAt: b
spec: {}
status:
  observedGeneration: 1
  lastHandledReconcileAt: a
  conditions:
    - type: Ready
      status: 'True'
      observedGeneration: 1
