apiVersion: promoter.argoproj.io/v1alpha1
kind: ChangeTransferPolicy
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
  proposed:
    dry:
      sha: bbb
    commitStatuses:
      - key: smoke
        phase: success
  active:
    dry:
      sha: bbb
    commitStatuses:
      - key: smoke
        phase: pending
