apiVersion: external-secrets.io/v1
kind: ClusterExternalSecret
metadata:
  name: example
  generation: 1
status:
  externalSecretName: example
  provisionedNamespaces:
    - shop
  conditions:
    - type: Ready
      status: 'True'
