apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmChart
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  chart: web
  sourceRef:
    kind: HelmRepository
    name: app
status:
  observedGeneration: 1
  artifact:
    revision: 1.0.0
  conditions:
    - type: Ready
      status: 'True'
      reason: ChartPullSucceeded
      message: pulled 'web' chart with version '1.0.0'
      observedGeneration: 1
input:
  kind: HelmRepository
  metadata:
    name: app
    generation: 1
  spec:
    type: oci
  status:
    observedGeneration: -1
