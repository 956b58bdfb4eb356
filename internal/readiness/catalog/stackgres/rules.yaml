# StackGres: https://github.com/ongres/stackgres
#
# An SGCluster has no condition for readiness. Failed=False means that its objects are written, and its StatefulSet
# decides.
group: stackgres.io
kinds: [SGCluster]
source:
  repository: github.com/ongres/stackgres
  commit: 085f6d0e445b
  function: >-
    stackgres-k8s/src/operator/src/main/java/io/stackgres/operator/conciliation/cluster/ClusterStatusManager.java refreshCondition; stackgres-k8s/src/operator/src/main/java/io/stackgres/operator/conciliation/cluster/ClusterReconciliator.java
workloads: owned
states:
  # The pods keep an earlier spec until they are restarted, which may need an SGDbOps.
  - state: progressing
    when: condition('PendingRestart').status == 'True'
  - state: ready
    when: condition('Failed').status == 'False'
---
# An SGBackup runs once.
group: stackgres.io
kinds: [SGBackup]
source:
  repository: github.com/ongres/stackgres
  commit: 085f6d0e445b
  function: BackupStatus.java
workloads: none
states:
  - state: ready
    when: status.process.status == 'Completed'
  - state: failed
    when: status.process.status == 'Failed'
    message: status.process.failure
---
# An SGDbOps runs once, but may be set to try again.
group: stackgres.io
kinds: [SGDbOps]
source:
  repository: github.com/ongres/stackgres
  commit: 085f6d0e445b
  function: DbOpsStatusCondition.java
workloads: none
states:
  - state: ready
    when: condition('Completed').status == 'True'
  - state: failing
    when: condition('Failed').status == 'True'
    longWindow: true
---
# These are configuration, which a webhook checks.
group: stackgres.io
kinds: [SGInstanceProfile, SGPostgresConfig, SGPoolingConfig, SGObjectStorage]
source:
  repository: github.com/ongres/stackgres
  commit: 085f6d0e445b
  function: >-
    stackgres-k8s/src/operator/src/main/java/io/stackgres/operator/conciliation (has no reconciler for these)
workloads: none
states:
  - state: ready
