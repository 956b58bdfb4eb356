apiVersion: packaging.carvel.dev/v1alpha1
kind: PackageRepository
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  usefulErrorMessage: the image was not found
  conditions:
    - type: ReconcileFailed
      status: 'True'
