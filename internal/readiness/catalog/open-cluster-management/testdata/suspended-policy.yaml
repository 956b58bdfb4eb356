apiVersion: policy.open-cluster-management.io/v1
kind: Policy
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  disabled: true
