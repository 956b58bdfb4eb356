apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: -1
  conditions:
    - type: Ready
      status: 'False'
      reason: NoArtifact
      message: the included repository has not been fetched
      observedGeneration: 1
