apiVersion: policy.open-cluster-management.io/v1beta1
kind: OperatorPolicy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  compliant: Compliant
  observedGeneration: 1
