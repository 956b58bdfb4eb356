apiVersion: secrets.hashicorp.com/v1beta1
kind: VaultStaticSecret
metadata:
  name: example
  namespace: default
  generation: 1
status:
  lastGeneration: 1
  conditions:
    - type: Ready
      status: 'False'
      reason: Ready
      observedGeneration: 1
    - type: SecretSynced
      status: 'False'
      reason: Synced
      message: permission denied
      observedGeneration: 1
