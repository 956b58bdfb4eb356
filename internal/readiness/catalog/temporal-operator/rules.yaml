# Temporal Operator: https://github.com/alexandrevilain/temporal-operator
#
# A cluster is ready when all its services are. ReconcileError is never set back to False, so it counts only until a
# pass has succeeded for the present spec.
group: temporal.io
kinds: [TemporalCluster]
source:
  repository: github.com/alexandrevilain/temporal-operator
  commit: 0b07bcd4d922
  function: controllers/temporalcluster_controller.go Reconcile
workloads: owned
states:
  - state: ready
    when: condition('Ready').status == 'True'
  - state: failing
    when: >-
      condition('ReconcileError').status == 'True' &&
      condition('ReconcileSuccess').?status.orValue('') != 'True'
    longWindow: true
---
# These are ready when they exist in Temporal. They wait for the cluster without an error.
group: temporal.io
kinds: [TemporalNamespace, TemporalSchedule]
source:
  repository: github.com/alexandrevilain/temporal-operator
  commit: 0b07bcd4d922
  function: controllers/{temporalnamespace,temporalschedule}_controller.go Reconcile
workloads: none
states:
  - state: ready
    when: condition('Ready').status == 'True'
  - state: failing
    when: condition('ReconcileError').status == 'True'
    longWindow: true
