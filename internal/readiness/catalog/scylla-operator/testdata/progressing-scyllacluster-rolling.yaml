apiVersion: scylla.scylladb.com/v1
kind: ScyllaCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  conditions:
    - type: Available
      status: 'True'
      observedGeneration: 1
    - type: Progressing
      status: 'True'
      observedGeneration: 1
    - type: Degraded
      status: 'False'
      observedGeneration: 1
