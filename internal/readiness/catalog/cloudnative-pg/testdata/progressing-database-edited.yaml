apiVersion: postgresql.cnpg.io/v1
kind: Database
metadata:
  name: example
  namespace: default
  generation: 2
status:
  applied: true
  observedGeneration: 1
