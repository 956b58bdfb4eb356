apiVersion: policy.open-cluster-management.io/v1
kind: PlacementBinding
metadata:
  name: example
  namespace: default
  generation: 1
