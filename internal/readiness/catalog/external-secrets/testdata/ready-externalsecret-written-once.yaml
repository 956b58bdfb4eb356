apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: example
  namespace: default
  generation: 2
spec:
  refreshInterval: '0'
status:
  syncedResourceVersion: 1-9f
  conditions:
    - type: Ready
      status: 'True'
      reason: SecretSynced
