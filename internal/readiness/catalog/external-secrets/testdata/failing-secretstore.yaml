apiVersion: external-secrets.io/v1
kind: SecretStore
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: InvalidProviderConfig
      message: no client could be made
