apiVersion: promoter.argoproj.io/v1alpha1
kind: CommitStatus
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  phase: failure
  description: two tests failed
status:
  conditions:
    - type: Ready
      status: 'True'
      reason: ReconciliationSuccess
      observedGeneration: 1
