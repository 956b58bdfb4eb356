apiVersion: secrets.hashicorp.com/v1beta1
kind: VaultAuth
metadata:
  name: example
  namespace: default
  generation: 1
status:
  valid: false
  error: the connection was not found
