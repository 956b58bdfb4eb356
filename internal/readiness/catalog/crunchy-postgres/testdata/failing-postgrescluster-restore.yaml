apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: PostgresDataInitialized
      status: 'False'
      reason: PGBackRestRestoreFailed
      message: the restore failed
      observedGeneration: 1
