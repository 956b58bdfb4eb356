apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
    - type: Launched
      status: 'True'
    - type: Registered
      status: 'False'
      reason: MultipleNodesFound
