apiVersion: stackgres.io/v1
kind: SGCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Failed
      status: 'False'
      reason: FalseFailed
    - type: PendingRestart
      status: 'True'
      reason: PodRequiresRestart
