apiVersion: promoter.argoproj.io/v1alpha1
kind: TimedCommitStatus
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  environments:
    - branch: dev
      duration: 10m
status:
  conditions:
    - type: Ready
      status: 'True'
      reason: ReconciliationSuccess
      observedGeneration: 1
  environments:
    - branch: dev
      phase: pending
