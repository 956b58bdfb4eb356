apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      observedGeneration: 1
    - type: ValidationSucceeded
      status: 'False'
      reason: NodePoolValidationFailed
      observedGeneration: 1
