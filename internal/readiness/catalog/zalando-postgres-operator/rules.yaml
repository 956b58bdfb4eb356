# Zalando Postgres Operator: https://github.com/zalando/postgres-operator
#
# A cluster is ready when the operator says Running. It records no generation. Owner references are off by default,
# so the pods are found by the operator's default labels, which leave out the pods of logical backups.
group: acid.zalan.do
kinds: [postgresql]
source:
  repository: github.com/zalando/postgres-operator
  commit: a7aaad0a0b95
  function: pkg/cluster/cluster.go Create, Update; pkg/cluster/sync.go Sync
workloads:
  selector: "{'application': 'spilo', 'cluster-name': metadata.name}"
states:
  - state: ready
    when: status.PostgresClusterStatus == 'Running'
  - state: failing
    when: status.PostgresClusterStatus == 'Invalid'
  # The operator repairs these on a later pass. The cause is only in events.
  - state: failing
    when: status.PostgresClusterStatus in ['CreateFailed', 'UpdateFailed', 'SyncFailed']
    message: "'it is ' + status.PostgresClusterStatus + '; its events have the cause'"
    longWindow: true
---
# These are only read by the operator.
group: acid.zalan.do
kinds: [OperatorConfiguration, PostgresTeam]
source:
  repository: github.com/zalando/postgres-operator
  commit: a7aaad0a0b95
  function: pkg/controller/operator_config.go readOperatorConfigurationFromCRD (no status is written)
workloads: none
states:
  - state: ready
