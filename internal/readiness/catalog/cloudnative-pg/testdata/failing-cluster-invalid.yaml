apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Invalid cluster definition
  phaseReason: the storage size is missing
