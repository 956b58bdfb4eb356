apiVersion: helm.crossplane.io/v1beta1
kind: Release
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Synced
      status: 'True'
      observedGeneration: 1
