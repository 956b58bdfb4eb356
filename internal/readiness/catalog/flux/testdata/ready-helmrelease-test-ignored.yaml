apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  conditions:
    - type: Ready
      status: 'True'
      reason: InstallSucceeded
      observedGeneration: 1
    - type: TestSuccess
      status: 'False'
      reason: TestFailed
      observedGeneration: 1
    - type: Drifted
      status: 'True'
      observedGeneration: 1
