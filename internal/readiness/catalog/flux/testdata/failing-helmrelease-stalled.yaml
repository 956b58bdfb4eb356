apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Stalled
      status: 'True'
      reason: RetriesExceeded
      observedGeneration: 1
    - type: Ready
      status: 'False'
      reason: InstallFailed
      observedGeneration: 1
