apiVersion: trust.cert-manager.io/v1alpha1
kind: Bundle
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Synced
      status: 'True'
      reason: Synced
      observedGeneration: 1
