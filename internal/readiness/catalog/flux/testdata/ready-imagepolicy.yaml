apiVersion: image.toolkit.fluxcd.io/v1
kind: ImagePolicy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  conditions:
    - type: Ready
      status: 'True'
      observedGeneration: 1
