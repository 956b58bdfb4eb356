apiVersion: eks.aws.upbound.io/v1beta1
kind: Cluster
metadata:
  name: example
  generation: 1
spec:
  forProvider:
    version: '1.33'
status:
  atProvider:
    version: '1.33'
    status: ACTIVE
  conditions:
    - type: Ready
      status: 'True'
    - type: Synced
      status: 'True'
    - type: LastAsyncOperation
      status: 'True'
