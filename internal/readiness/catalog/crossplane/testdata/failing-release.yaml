apiVersion: helm.crossplane.io/v1beta1
kind: Release
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: Creating
      observedGeneration: 1
    - type: Synced
      status: 'False'
      reason: ReconcileError
      message: create failed
      observedGeneration: 1
