apiVersion: packaging.carvel.dev/v1alpha1
kind: PackageRepository
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  paused: true
status:
  observedGeneration: 1
  conditions:
    - type: ReconcileSucceeded
      status: 'True'
