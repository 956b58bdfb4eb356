apiVersion: external-secrets.io/v1
kind: ClusterExternalSecret
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
    - type: NotReady
      status: 'True'
