apiVersion: promoter.argoproj.io/v1alpha1
kind: WebRequestCommitStatus
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
      reason: ReconciliationSuccess
      observedGeneration: 1
  promotionStrategyContext:
    phasePerBranch:
      - branch: dev
        phase: pending
