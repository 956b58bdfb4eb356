apiVersion: cloud.google.com/v1
kind: BackendConfig
metadata:
  name: example
  namespace: default
  generation: 1
