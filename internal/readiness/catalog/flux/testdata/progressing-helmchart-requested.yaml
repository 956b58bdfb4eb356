apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmChart
metadata:
  name: example
  namespace: default
  generation: 1
  annotations:
    reconcile.fluxcd.io/requestedAt: "2026-01-01T00:00:00Z"
spec:
  chart: web
  sourceRef:
    kind: GitRepository
    name: app
status:
  observedGeneration: 1
  observedSourceArtifactRevision: v1@sha1:0164ca74
  artifact:
    revision: 1.0.0
  conditions:
    - type: Ready
      status: 'True'
      reason: ChartPackageSucceeded
      message: packaged 'web' chart with version '1.0.0'
      observedGeneration: 1
