apiVersion: promoter.argoproj.io/v1alpha1
kind: CommitStatus
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  phase: success
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: ReconciliationError
      message: 'Reconciliation failed: failed to get secret'
      observedGeneration: 1
