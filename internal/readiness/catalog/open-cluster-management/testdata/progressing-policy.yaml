apiVersion: policy.open-cluster-management.io/v1
kind: Policy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  compliant: NonCompliant
  status:
    - clustername: east
      compliant: Compliant
    - clustername: west
      compliant: NonCompliant
