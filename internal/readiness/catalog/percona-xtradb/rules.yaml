# Percona Operator for MySQL (XtraDB Cluster): https://github.com/percona/percona-xtradb-cluster-operator
#
# A cluster is ready when its database and proxy pods are ready and updated. Its conditions are a history, in which
# every entry stays True, so only the state is read.
group: pxc.percona.com
kinds: [PerconaXtraDBCluster]
source:
  repository: github.com/percona/percona-xtradb-cluster-operator
  commit: b3b0b10a7c2a
  function: pkg/controller/pxc/status.go updateStatus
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
    message: status.message.join('; ')
    longWindow: true
---
# A backup or a restore runs once.
group: pxc.percona.com
kinds: [PerconaXtraDBClusterBackup, PerconaXtraDBClusterRestore]
source:
  repository: github.com/percona/percona-xtradb-cluster-operator
  commit: b3b0b10a7c2a
  function: >-
    pkg/controller/pxcbackup/controller.go updateJobStatus, setFailedStatus; pkg/controller/pxcrestore/controller.go Reconcile
workloads: none
states:
  - state: ready
    when: status.state == 'Succeeded'
  - state: failed
    when: status.state == 'Failed'
    message: status.?error.orValue(status.?comments.orValue(''))
