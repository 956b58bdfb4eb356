apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  refreshInterval: 1h
status:
  syncedResourceVersion: 1-9f
  conditions:
    - type: Ready
      status: 'True'
      reason: SecretSynced
