apiVersion: cassandra.datastax.com/v1beta1
kind: CassandraDatacenter
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  cassandraOperatorProgress: Ready
  conditions:
    - type: Ready
      status: 'True'
    - type: Valid
      status: 'True'
