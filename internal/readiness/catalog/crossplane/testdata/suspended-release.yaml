apiVersion: helm.crossplane.io/v1beta1
kind: Release
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
    - type: Synced
      status: 'False'
      reason: ReconcilePaused
