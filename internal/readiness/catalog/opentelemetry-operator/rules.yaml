# OpenTelemetry Operator: https://github.com/open-telemetry/opentelemetry-operator
#
# A collector's Ready condition only means that its objects are written, and older releases have none. Its workload
# decides. In sidecar mode it has no workload.
group: opentelemetry.io
kinds: [OpenTelemetryCollector]
source:
  repository: github.com/open-telemetry/opentelemetry-operator
  commit: be8944414a87
  function: internal/status/collector/handle.go HandleReconcileStatus
workloads: owned
states:
  - state: suspended
    when: spec.managementState == 'unmanaged'
  - state: failing
    when: condition('Ready').status == 'False'
  - state: progressing
    when: cel.bind(counts, status.scale.statusReplicas.split('/'), counts[0] != counts[1])
    message: status.scale.statusReplicas + ' pods are ready'
  - state: ready
    when: status.version != ''
---
# These report only a version, once their objects are written. Their Deployment decides.
group: opentelemetry.io
kinds: [TargetAllocator, OpAMPBridge]
source:
  repository: github.com/open-telemetry/opentelemetry-operator
  commit: be8944414a87
  function: internal/status/{targetallocator,opampbridge}/handle.go HandleReconcileStatus
workloads: owned
states:
  - state: ready
    when: status.version != ''
---
# An Instrumentation is read when a pod is admitted. It gets a status only when an upgrade of the operator is
# blocked.
group: opentelemetry.io
kinds: [Instrumentation]
source:
  repository: github.com/open-telemetry/opentelemetry-operator
  commit: be8944414a87
  function: internal/instrumentation/upgrade/upgrade.go ManagedInstances
workloads: none
states:
  - state: ready
