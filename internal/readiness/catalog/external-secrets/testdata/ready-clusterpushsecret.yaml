apiVersion: external-secrets.io/v1alpha1
kind: ClusterPushSecret
metadata:
  name: example
  generation: 1
status:
  pushSecretName: example
  provisionedNamespaces:
    - shop
  conditions:
    - type: Ready
      status: 'True'
