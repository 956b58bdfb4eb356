apiVersion: postgresql.cnpg.io/v1
kind: Pooler
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: inactive
  phaseReason: the cluster was not found
