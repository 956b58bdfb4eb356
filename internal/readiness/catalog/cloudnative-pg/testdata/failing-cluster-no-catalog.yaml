apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Cluster has incomplete or invalid image catalog
  phaseReason: the catalog was not found
