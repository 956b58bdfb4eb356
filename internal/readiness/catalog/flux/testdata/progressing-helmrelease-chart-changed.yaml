apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  chartRef:
    kind: OCIRepository
    name: web
status:
  observedGeneration: 1
  lastAttemptedRevisionDigest: sha256:0164ca74
  conditions:
    - type: Ready
      status: 'True'
      reason: InstallSucceeded
      observedGeneration: 1
input:
  kind: OCIRepository
  metadata:
    name: web
    generation: 2
  spec:
    ref:
      tag: 1.1.0
  status:
    observedGeneration: 1
    artifact:
      revision: 1.0.0@sha256:0164ca74
