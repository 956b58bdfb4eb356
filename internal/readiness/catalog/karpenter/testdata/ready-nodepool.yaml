apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
      observedGeneration: 1
    - type: NodeClassReady
      status: 'True'
      observedGeneration: 1
    - type: NodeRegistrationHealthy
      status: Unknown
      observedGeneration: 1
