apiVersion: temporal.io/v1beta1
kind: TemporalCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: ReconcileError
      status: 'True'
      observedGeneration: 1
    - type: ReconcileSuccess
      status: 'True'
      observedGeneration: 1
    - type: Ready
      status: 'True'
      reason: ServicesReady
      observedGeneration: 1
