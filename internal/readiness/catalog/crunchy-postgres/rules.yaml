# Crunchy Postgres Operator: https://github.com/CrunchyData/postgres-operator
#
# A PostgresCluster has no condition for readiness, so the pods of each instance set are counted. The operator
# numbers a set that has no name.
group: postgres-operator.crunchydata.com
kinds: [PostgresCluster]
source:
  repository: github.com/CrunchyData/postgres-operator
  commit: 0fbac3062d64
  function: >-
    internal/controller/postgrescluster/controller.go Reconcile; internal/controller/postgrescluster/instance.go observeInstances
workloads: owned
observedGeneration: onSuccess
states:
  - state: suspended
    when: spec.paused == true || spec.shutdown == true
  - state: failing
    when: condition('PostgresDataInitialized').reason == 'PGBackRestRestoreFailed'
    longWindow: true
  - state: ready
    when: >-
      has(status.observedGeneration) && spec.instances.all(want, status.instances.exists(got,
      want.?name.orValue('') in ['', got.name] &&
      got.?readyReplicas.orValue(0) == want.?replicas.orValue(1) &&
      got.?updatedReplicas.orValue(0) == want.?replicas.orValue(1)))
  - state: progressing
    when: has(status.instances)
    message: >-
      status.instances.map(got,
      'instance set ' + got.name + ' has ' + string(got.?readyReplicas.orValue(0)) + ' ready and ' +
      string(got.?updatedReplicas.orValue(0)) + ' updated pods').join('; ')
---
# A PGUpgrade runs once, after its cluster has been shut down.
group: postgres-operator.crunchydata.com
kinds: [PGUpgrade]
source:
  repository: github.com/CrunchyData/postgres-operator
  commit: 0fbac3062d64
  function: internal/controller/pgupgrade/pgupgrade_controller.go Reconcile
workloads: none
states:
  - state: ready
    when: condition('Succeeded').status == 'True'
  - state: failed
    when: condition('Succeeded').reason == 'PGUpgradeFailed'
---
# A PGAdmin records its generation once its objects are written. Its StatefulSet decides.
group: postgres-operator.crunchydata.com
kinds: [PGAdmin]
source:
  repository: github.com/CrunchyData/postgres-operator
  commit: 0fbac3062d64
  function: internal/controller/standalone_pgadmin/controller.go Reconcile
workloads: owned
states:
  - state: ready
    when: has(status.observedGeneration)
