# Percona Operator for PostgreSQL: https://github.com/percona/percona-postgresql-operator
#
# A cluster is ready when its pods are ready and updated. It has no state for an error. Its pods belong to an inner
# PostgresCluster, so they are found by label.
group: pgv2.percona.com
kinds: [PerconaPGCluster]
source:
  repository: github.com/percona/percona-postgresql-operator
  commit: adafb34ff17c
  function: percona/controller/pgcluster/status.go getState
workloads:
  selector: >-
    'postgres-operator.crunchydata.com/cluster=' + metadata.name +
    ',postgres-operator.crunchydata.com/instance'
states:
  - state: ready
    when: status.state == 'ready'
  - state: suspended
    when: status.state == 'paused'
---
# A backup or a restore runs once.
group: pgv2.percona.com
kinds: [PerconaPGBackup, PerconaPGRestore]
source:
  repository: github.com/percona/percona-postgresql-operator
  commit: adafb34ff17c
  function: >-
    pkg/apis/pgv2.percona.com/v2/perconapgbackup_types.go PGBackupState; pkg/apis/pgv2.percona.com/v2/perconapgrestore_types.go PGRestoreState
workloads: none
states:
  - state: ready
    when: status.state == 'Succeeded'
  - state: failed
    when: status.state == 'Failed'
    message: status.error
