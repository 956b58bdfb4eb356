apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Reconciling
      status: 'True'
      reason: ProgressingWithRetry
      observedGeneration: 1
    - type: Ready
      status: 'False'
      reason: UpgradeFailed
      observedGeneration: 1
