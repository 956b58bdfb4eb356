apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  chart:
    spec:
      chart: ./web
      sourceRef:
        kind: GitRepository
        name: app
status:
  observedGeneration: 1
  helmChart: default/web
  lastAttemptedRevision: 1.0.0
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
      kind: GitRepository
      name: app
  status:
    observedGeneration: 1
    artifact:
      revision: 1.1.0
    conditions:
      - type: Ready
        status: 'True'
        message: packaged 'web' chart with version '1.1.0'
