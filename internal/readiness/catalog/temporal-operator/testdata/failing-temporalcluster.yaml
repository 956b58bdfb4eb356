apiVersion: temporal.io/v1beta1
kind: TemporalCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: Unknown
      reason: Progressing
      observedGeneration: 1
    - type: ReconcileError
      status: 'True'
      reason: PersistenceReconciliationFailed
      message: the secret was not found
      observedGeneration: 1
