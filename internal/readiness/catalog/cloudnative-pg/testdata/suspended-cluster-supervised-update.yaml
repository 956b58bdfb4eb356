apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Waiting for user action
  phaseReason: a switchover is needed
