apiVersion: minio.min.io/v2
kind: Tenant
metadata:
  name: example
  namespace: default
  generation: 1
status:
  currentState: Initialized
  healthStatus: red
