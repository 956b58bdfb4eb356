apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata:
  name: example
  namespace: default
  generation: 1
spec: {}
status:
  observedGeneration: 1
  conditions:
    - type: Ready
      status: 'True'
      observedGeneration: 1
