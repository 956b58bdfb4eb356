# Percona Operator for MongoDB: https://github.com/percona/percona-server-mongodb-operator
#
# A cluster is ready when all its replica sets and routers are. Its conditions are a history, so only the state is
# read.
group: psmdb.percona.com
kinds: [PerconaServerMongoDB]
source:
  repository: github.com/percona/percona-server-mongodb-operator
  commit: b15af50030bf
  function: pkg/controller/perconaservermongodb/status.go updateStatus
workloads: owned
observedGeneration: onSuccess
states:
  - state: ready
    when: status.state == 'ready'
  - state: suspended
    when: status.state == 'paused' && spec.pause == true
  # Any error of one pass sets this state, even a refused connection while a pod restarts.
  - state: failing
    when: status.state == 'error'
    message: status.message
    longWindow: true
---
# A backup or a restore runs once. Here "ready" means that it has finished.
group: psmdb.percona.com
kinds: [PerconaServerMongoDBBackup, PerconaServerMongoDBRestore]
source:
  repository: github.com/percona/percona-server-mongodb-operator
  commit: b15af50030bf
  function: >-
    pkg/apis/psmdb/v1/perconaservermongodbbackup_types.go BackupState; pkg/apis/psmdb/v1/perconaservermongodbrestore_types.go RestoreState
workloads: none
states:
  - state: ready
    when: status.state == 'ready'
  - state: failed
    when: status.state in ['error', 'rejected']
    message: status.error
