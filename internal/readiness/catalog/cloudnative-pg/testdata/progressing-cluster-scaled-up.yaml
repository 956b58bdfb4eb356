apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  instances: 3
status:
  phase: Cluster in healthy state
  readyInstances: 2
  conditions:
    - type: Ready
      status: 'True'
