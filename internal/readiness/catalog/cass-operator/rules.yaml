# Cass Operator: https://github.com/k8ssandra/cass-operator
#
# A datacenter keeps Ready=True while it is updated, so the operator's progress is read too.
group: cassandra.datastax.com
kinds: [CassandraDatacenter]
source:
  repository: github.com/k8ssandra/cass-operator
  commit: d56972905e8b
  function: >-
    pkg/reconciliation/reconcile_racks.go ReconcileAllRacks; pkg/reconciliation/constructor.go setDatacenterStatus
workloads: owned
observedGeneration: onSuccess
states:
  - state: failing
    when: condition('Valid').status == 'False'
  - state: suspended
    when: spec.stopped == true
  - state: ready
    when: condition('Ready').status == 'True' && status.cassandraOperatorProgress == 'Ready'
