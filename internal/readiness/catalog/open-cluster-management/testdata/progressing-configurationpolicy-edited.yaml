apiVersion: policy.open-cluster-management.io/v1
kind: ConfigurationPolicy
metadata:
  name: example
  namespace: default
  generation: 2
status:
  compliant: Compliant
  lastEvaluatedGeneration: 1
