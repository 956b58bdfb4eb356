apiVersion: policy.open-cluster-management.io/v1
kind: ConfigurationPolicy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  compliant: Compliant
  lastEvaluatedGeneration: 1
