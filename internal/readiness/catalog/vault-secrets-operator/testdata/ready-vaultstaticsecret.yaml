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
      status: 'True'
      reason: Ready
      observedGeneration: 1
