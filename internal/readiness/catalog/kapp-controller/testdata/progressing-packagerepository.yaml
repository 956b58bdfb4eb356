apiVersion: packaging.carvel.dev/v1alpha1
kind: PackageRepository
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  conditions:
    - type: Reconciling
      status: 'True'
