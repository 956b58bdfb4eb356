apiVersion: cassandra.datastax.com/v1beta1
kind: CassandraDatacenter
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  stopped: true
