apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  chartRef:
    kind: HelmChart
    name: web
status:
  observedGeneration: 1
  lastAttemptedRevision: 1.0.0+7
  conditions:
    - type: Ready
      status: 'True'
      reason: InstallSucceeded
      observedGeneration: 1
input:
  kind: HelmChart
  metadata:
    name: web
    generation: 1
  spec:
    sourceRef:
      kind: HelmRepository
      name: app
  status:
    observedGeneration: 1
    artifact:
      revision: v1.0.0+7
    conditions:
      - type: Ready
        status: 'False'
        message: the registry does not answer
