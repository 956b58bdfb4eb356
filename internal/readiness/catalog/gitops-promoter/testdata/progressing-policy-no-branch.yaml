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
      message: this branch may not exist yet - check if your hydrator is running and has processed this branch
      observedGeneration: 1
