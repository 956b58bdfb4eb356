apiVersion: scylla.scylladb.com/v1
kind: ScyllaCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Available
      status: 'False'
      observedGeneration: 1
    - type: Progressing
      status: 'True'
      observedGeneration: 1
    - type: Degraded
      status: 'True'
      reason: Error
      message: the quota is exceeded
      observedGeneration: 1
