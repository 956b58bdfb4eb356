apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmChart
metadata:
  name: example
  namespace: default
  generation: 1
spec: {}
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: SourceUnavailable
      message: its HelmRepository was not found
      observedGeneration: 1
