apiVersion: cassandra.datastax.com/v1beta1
kind: CassandraDatacenter
metadata:
  name: example
  namespace: default
  generation: 2
status:
  observedGeneration: 1
  conditions:
    - type: Ready
      status: 'True'
    - type: Valid
      status: 'False'
      reason: pvcResizeFailed
      message: a volume cannot shrink
