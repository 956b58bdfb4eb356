apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: -1
  conditions:
    - type: Ready
      status: 'False'
      reason: BuildFailed
      observedGeneration: 1
