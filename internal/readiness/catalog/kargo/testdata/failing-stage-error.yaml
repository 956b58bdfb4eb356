apiVersion: kargo.akuity.io/v1alpha1
kind: Stage
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: ReconcileError
      observedGeneration: 1
