apiVersion: image.toolkit.fluxcd.io/v1
kind: ImageRepository
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: AuthenticationFailed
      observedGeneration: 1
