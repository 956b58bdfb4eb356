apiVersion: helm.crossplane.io/v1beta1
kind: Release
metadata:
  name: example
  generation: 2
status:
  conditions:
    - type: Ready
      status: 'True'
      reason: Available
    - type: Synced
      status: 'True'
      observedGeneration: 1
