# ScyllaDB Operator: https://github.com/scylladb/scylla-operator
#
# Available, Progressing and Degraded sum up the conditions of the operator's parts. The pods belong to an inner
# ScyllaDBDatacenter in newer releases, so they are found by label.
group: scylla.scylladb.com
kinds: [ScyllaCluster, ScyllaDBDatacenter]
source:
  repository: github.com/scylladb/scylla-operator
  commit: adefed4ef914
  function: pkg/controller/scylladbdatacenter/sync.go sync; pkg/controller/scyllacluster/sync.go sync
workloads:
  selector: "'scylla/cluster=' + metadata.name + ',statefulset.kubernetes.io/pod-name'"
states:
  # Degraded is set by any error of one pass.
  - state: failing
    when: condition('Degraded').status == 'True'
    longWindow: true
  - state: ready
    when: condition('Available').status == 'True' && condition('Progressing').status == 'False'
