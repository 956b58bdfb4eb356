apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: example
  namespace: default
  generation: 2
spec:
  refreshInterval: 1h
status:
  syncedResourceVersion: 1-9f
  conditions:
    - type: Ready
      status: 'False'
      reason: SecretSyncedError
      message: the provider refused
