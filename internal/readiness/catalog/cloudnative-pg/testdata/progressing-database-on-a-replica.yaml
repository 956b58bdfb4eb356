apiVersion: postgresql.cnpg.io/v1
kind: Database
metadata:
  name: example
  namespace: default
  generation: 1
status:
  message: the cluster is a replica
