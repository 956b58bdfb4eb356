apiVersion: postgresql.cnpg.io/v1
kind: Database
metadata:
  name: example
  namespace: default
  generation: 2
status:
  applied: false
  observedGeneration: 1
  message: the owner does not exist
