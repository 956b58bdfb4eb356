# K8ssandra Operator: https://github.com/k8ssandra/k8ssandra-operator
#
# A K8ssandraCluster holds a copy of each datacenter's status. Those in this Kubernetes cluster are also read
# directly, for their pods.
group: k8ssandra.io
kinds: [K8ssandraCluster]
source:
  repository: github.com/k8ssandra/k8ssandra-operator
  commit: 9e3d1b51d217
  function: controllers/k8ssandra/k8ssandracluster_controller.go Reconcile
workloads:
  list: >-
    spec.cassandra.datacenters.filter(dc, !has(dc.k8sContext)).map(dc, {
    'group': 'cassandra.datastax.com', 'kind': 'CassandraDatacenter',
    'namespace': dc.metadata.?namespace.orValue(metadata.namespace), 'name': dc.metadata.name
    })
observedGeneration: onSuccess
states:
  # Any error of one pass is reported. With no error, the field says None.
  - state: failing
    when: "!(status.error in ['', 'None'])"
    message: status.error
    longWindow: true
  - state: ready
    when: >-
      spec.cassandra.datacenters.all(dc, cel.bind(copy, status.datacenters[dc.metadata.name].cassandra,
      copy.cassandraOperatorProgress == 'Ready' && condition(copy.conditions, 'Ready').status == 'True'))
  - state: progressing
    message: "'not every datacenter is ready'"
