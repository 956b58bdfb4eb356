apiVersion: eks.aws.upbound.io/v1beta1
kind: Cluster
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Synced
      status: 'False'
      reason: ReconcilePaused
