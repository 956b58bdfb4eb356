apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  instances: 3
status:
  phase: Cluster in healthy state
  readyInstances: 3
  conditions:
    - type: Ready
      status: 'True'
    - type: LastBackupSucceeded
      status: 'False'
      reason: LastBackupFailed
