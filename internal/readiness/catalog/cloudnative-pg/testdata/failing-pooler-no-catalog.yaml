apiVersion: postgresql.cnpg.io/v1
kind: Pooler
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: failed
  phaseReason: the catalog was not found
