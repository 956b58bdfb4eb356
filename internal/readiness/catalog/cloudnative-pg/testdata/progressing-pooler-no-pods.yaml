apiVersion: postgresql.cnpg.io/v1
kind: Pooler
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  instances: 2
status:
  phase: active
