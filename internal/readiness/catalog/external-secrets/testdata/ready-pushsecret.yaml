apiVersion: external-secrets.io/v1alpha1
kind: PushSecret
metadata:
  name: example
  namespace: default
  generation: 1
status:
  syncedResourceVersion: 1-9f
  conditions:
    - type: Ready
      status: 'True'
      reason: Synced
