apiVersion: eks.aws.upbound.io/v1beta1
kind: Cluster
metadata:
  name: example
  generation: 1
spec:
  managementPolicies:
    - Observe
  forProvider:
    version: '1.34'
status:
  atProvider:
    version: '1.33'
  conditions:
    - type: Ready
      status: 'True'
    - type: Synced
      status: 'True'
