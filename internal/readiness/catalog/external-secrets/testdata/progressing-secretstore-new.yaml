apiVersion: external-secrets.io/v1
kind: SecretStore
metadata:
  name: example
  namespace: default
  generation: 1
