apiVersion: promoter.argoproj.io/v1alpha1
kind: CommitStatus
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  phase: pending
status:
  conditions:
    - type: Ready
      status: 'True'
      reason: ReconciliationSuccess
      observedGeneration: 1
