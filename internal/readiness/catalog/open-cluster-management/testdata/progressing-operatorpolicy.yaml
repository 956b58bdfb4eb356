apiVersion: policy.open-cluster-management.io/v1beta1
kind: OperatorPolicy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  compliant: NonCompliant
  observedGeneration: 1
  conditions:
    - type: Compliant
      status: 'False'
      reason: NonCompliant
    - type: ValidPolicySpec
      status: 'True'
      reason: PolicyValidated
