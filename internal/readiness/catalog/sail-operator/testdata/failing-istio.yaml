apiVersion: sailoperator.io/v1
kind: Istio
metadata:
  name: example
  generation: 1
status:
  observedGeneration: 1
  conditions:
    - type: Reconciled
      status: 'False'
      reason: ReconcileError
      message: the version is not supported
