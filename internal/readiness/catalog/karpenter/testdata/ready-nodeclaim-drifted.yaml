apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
    - type: Launched
      status: 'True'
    - type: Drifted
      status: 'True'
