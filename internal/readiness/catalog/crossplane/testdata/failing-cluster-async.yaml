apiVersion: eks.aws.upbound.io/v1beta1
kind: Cluster
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
    - type: Synced
      status: 'True'
    - type: LastAsyncOperation
      status: 'False'
      reason: AsyncUpdateFailure
