apiVersion: external-secrets.io/v1alpha1
kind: ClusterPushSecret
metadata:
  name: example
  generation: 1
status:
  failedNamespaces:
    - namespace: shop
      reason: a PushSecret of that name exists
  conditions:
    - type: Ready
      status: 'False'
