apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: SourceNotReady
      message: 'HelmChart ''default/web'' is not ready: does not have an artifact'
      observedGeneration: 1
