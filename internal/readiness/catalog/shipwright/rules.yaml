# Shipwright: https://github.com/shipwright-io/build
#
# A Build is a definition, and is ready when it has been validated. It records no generation.
group: shipwright.io
kinds: [Build]
source:
  repository: github.com/shipwright-io/build
  commit: 85aa66454677
  function: pkg/reconciler/build/build.go Reconcile
workloads: none
states:
  - state: ready
    when: status.registered == 'True'
  # Its strategy or a Secret may be applied a moment later.
  - state: failing
    when: status.registered == 'False' && status.reason.endsWith('NotFound')
    message: status.message
    longWindow: true
  - state: failing
    when: status.registered == 'False'
    message: status.message
---
# A BuildRun runs once. Succeeded is Unknown until it ends.
group: shipwright.io
kinds: [BuildRun]
source:
  repository: github.com/shipwright-io/build
  commit: 85aa66454677
  function: pkg/reconciler/buildrun/resources/conditions.go
workloads: none
states:
  - state: ready
    when: condition('Succeeded').status == 'True'
  - state: failed
    when: condition('Succeeded').status == 'False'
