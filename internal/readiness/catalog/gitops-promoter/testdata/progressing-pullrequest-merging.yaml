apiVersion: promoter.argoproj.io/v1alpha1
kind: PullRequest
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  state: merged
status:
  conditions:
    - type: Ready
      status: 'True'
      reason: ReconciliationSuccess
      observedGeneration: 1
  state: open
