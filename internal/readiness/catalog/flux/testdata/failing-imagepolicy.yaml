apiVersion: image.toolkit.fluxcd.io/v1
kind: ImagePolicy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: InvalidPolicy
      observedGeneration: 1
