apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: example
  namespace: default
  generation: 1
spec: {}
status:
  syncedResourceVersion: 1-abc
  conditions:
    - type: Ready
      status: 'True'
      reason: SecretSynced
      message: secret retained due to DeletionPolicy=Retain
