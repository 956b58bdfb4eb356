apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: example
  namespace: default
  generation: 1
  annotations:
    reconcile.fluxcd.io/requestedAt: b
spec:
  suspend: true
status:
  observedGeneration: -1
