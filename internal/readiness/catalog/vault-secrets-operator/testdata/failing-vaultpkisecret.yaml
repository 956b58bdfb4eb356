apiVersion: secrets.hashicorp.com/v1beta1
kind: VaultPKISecret
metadata:
  name: example
  namespace: default
  generation: 1
status:
  lastGeneration: 1
  valid: false
  error: VaultClientError
