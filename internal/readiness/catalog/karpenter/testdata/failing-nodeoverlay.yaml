apiVersion: karpenter.sh/v1alpha1
kind: NodeOverlay
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: ValidationSucceeded
      status: 'False'
      reason: Conflict
