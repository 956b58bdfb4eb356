apiVersion: external-secrets.io/v1
kind: ClusterExternalSecret
metadata:
  name: example
  generation: 1
status:
  failedNamespaces:
    - namespace: shop
      reason: an ExternalSecret of that name exists
  conditions:
    - type: Ready
      status: 'False'
