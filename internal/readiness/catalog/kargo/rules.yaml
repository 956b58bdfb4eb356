# Kargo: https://github.com/akuity/kargo
#
# A Stage is Ready when its Freight is healthy and verified. A new one has no Freight until something is promoted,
# which may be done by hand and much later.
group: kargo.akuity.io
kinds: [Stage]
source:
  repository: github.com/akuity/kargo
  commit: 1c764767ae03
  function: pkg/controller/stages/regular_stages.go summarizeConditions
workloads: none
stale:
  - when: >-
      metadata.annotations['kargo.akuity.io/refresh'] != status.?lastHandledRefresh.orValue('') &&
      condition('Ready').?status.orValue('') == 'True'
    message: "'a refresh was requested, and has not run yet'"
states:
  - state: ready
    when: condition('Ready').reason == 'NoFreight'
    warning: "'nothing has been promoted to it yet'"
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').reason.matches('^(LastPromotion|Verification)(Failed|Errored|Error|Aborted)$')
  - state: failing
    when: condition('Ready').reason == 'ReconcileError'
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
---
# A Warehouse whose repositories hold nothing yet waits for a first build.
group: kargo.akuity.io
kinds: [Warehouse]
source:
  repository: github.com/akuity/kargo
  commit: 1c764767ae03
  function: pkg/controller/warehouses/warehouses.go
workloads: none
stale:
  - when: >-
      metadata.annotations['kargo.akuity.io/refresh'] != status.?lastHandledRefresh.orValue('') &&
      condition('Ready').?status.orValue('') == 'True'
    message: "'a refresh was requested, and has not run yet'"
states:
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').reason.matches('(Failure|Failed)$')
  - state: ready
    when: condition('Ready').status == 'True'
---
group: kargo.akuity.io
kinds: [Promotion]
source:
  repository: github.com/akuity/kargo
  commit: 1c764767ae03
  function: pkg/controller/promotions/promotions.go Reconcile
workloads: none
states:
  - state: failed
    when: status.phase in ['Failed', 'Errored', 'Aborted']
    message: status.message
  - state: ready
    when: status.phase == 'Succeeded'
