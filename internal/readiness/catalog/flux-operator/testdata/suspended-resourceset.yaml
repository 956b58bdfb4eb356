apiVersion: fluxcd.controlplane.io/v1
kind: ResourceSet
metadata:
  name: example
  namespace: default
  generation: 1
  annotations:
    fluxcd.controlplane.io/reconcile: disabled
