apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Ready
      status: Unknown
    - type: Launched
      status: Unknown
      reason: LaunchFailed
      message: not authorized
