apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: UnhealthyDependents
      observedGeneration: 1
    - type: NodeClassReady
      status: 'False'
      reason: NodeClassNotFound
      observedGeneration: 1
