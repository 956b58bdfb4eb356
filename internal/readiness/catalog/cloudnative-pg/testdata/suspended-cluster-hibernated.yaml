apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Cluster in healthy state
  conditions:
    - type: cnpg.io/hibernation
      status: 'True'
      reason: Hibernated
