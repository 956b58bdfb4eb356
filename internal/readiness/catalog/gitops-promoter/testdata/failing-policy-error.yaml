apiVersion: promoter.argoproj.io/v1alpha1
kind: ChangeTransferPolicy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: ReconciliationError
      message: 'Reconciliation failed: failed to get secret'
      observedGeneration: 1
