apiVersion: postgresql.cnpg.io/v1
kind: Pooler
metadata:
  name: example
  namespace: default
  generation: 1
status:
  error: the cluster name is empty
