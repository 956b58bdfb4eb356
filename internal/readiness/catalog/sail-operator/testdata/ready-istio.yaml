apiVersion: sailoperator.io/v1
kind: Istio
metadata:
  name: example
  generation: 1
status:
  observedGeneration: 1
  activeRevisionName: default
  conditions:
    - type: Reconciled
      status: 'True'
    - type: Ready
      status: 'True'
    - type: DependenciesHealthy
      status: 'True'
