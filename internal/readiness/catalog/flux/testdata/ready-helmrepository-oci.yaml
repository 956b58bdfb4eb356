apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata:
  name: example
  namespace: default
  generation: 1
  annotations:
    reconcile.fluxcd.io/requestedAt: b
spec:
  type: oci
status: {}
