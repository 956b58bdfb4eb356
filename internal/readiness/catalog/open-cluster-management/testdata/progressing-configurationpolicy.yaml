apiVersion: policy.open-cluster-management.io/v1
kind: ConfigurationPolicy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  compliant: NonCompliant
  lastEvaluatedGeneration: 1
  compliancyDetails:
    - Compliant: NonCompliant
      conditions:
        - type: violation
          status: 'True'
          message: the namespace shop was not found
