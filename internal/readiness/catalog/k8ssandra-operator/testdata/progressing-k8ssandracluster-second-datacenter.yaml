apiVersion: k8ssandra.io/v1alpha1
kind: K8ssandraCluster
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  cassandra:
    datacenters:
      - metadata:
          name: east
      - metadata:
          name: west
status:
  error: None
  datacenters:
    east:
      cassandra:
        cassandraOperatorProgress: Ready
        conditions:
          - type: Ready
            status: 'True'
