# Istio: https://github.com/istio/istio
#
# Istio's configuration is in effect once it exists. It gets a status only where analysis is switched on, and
# then only when the findings change, so the generation lags. A finding may be about an object that is
# created a moment later.
group: networking.istio.io
source:
  repository: github.com/istio/istio
  commit: 86c9f01fd735
  function: pkg/config/analysis/incluster/controller.go Run
workloads: none
observedGeneration: ignored
states:
  - state: failing
    when: status.validationMessages.exists(m, m.level == 'ERROR')
    message: >-
      "Istio's analysis reports " +
      status.validationMessages.filter(m, m.?level.orValue('') == 'ERROR').map(m, m.type.code).join(', ')
    longWindow: true
  - state: ready
---
group: security.istio.io
source:
  repository: github.com/istio/istio
  commit: 86c9f01fd735
  function: pilot/pkg/model/service.go GetConditions
workloads: none
observedGeneration: ignored
states:
  - state: failing
    when: status.validationMessages.exists(m, m.level == 'ERROR')
    message: >-
      "Istio's analysis reports " +
      status.validationMessages.filter(m, m.?level.orValue('') == 'ERROR').map(m, m.type.code).join(', ')
    longWindow: true
  # In ambient mode, an authorization policy says whether it could be bound.
  - state: failing
    when: condition('WaypointAccepted').status == 'False' || condition('ZtunnelAccepted').status == 'False'
    longWindow: true
  - state: ready
---
group: telemetry.istio.io
source:
  repository: github.com/istio/istio
  commit: 86c9f01fd735
  function: pkg/config/analysis/incluster/controller.go Run
workloads: none
observedGeneration: ignored
states:
  - state: failing
    when: status.validationMessages.exists(m, m.level == 'ERROR')
    message: >-
      "Istio's analysis reports " +
      status.validationMessages.filter(m, m.?level.orValue('') == 'ERROR').map(m, m.type.code).join(', ')
    longWindow: true
  - state: ready
---
group: extensions.istio.io
source:
  repository: github.com/istio/istio
  commit: 86c9f01fd735
  function: pkg/config/analysis/incluster/controller.go Run
workloads: none
observedGeneration: ignored
states:
  - state: failing
    when: status.validationMessages.exists(m, m.level == 'ERROR')
    message: >-
      "Istio's analysis reports " +
      status.validationMessages.filter(m, m.?level.orValue('') == 'ERROR').map(m, m.type.code).join(', ')
    longWindow: true
  - state: ready
---
# The in-cluster operator was removed in Istio 1.24. It says HEALTHY once it has applied each component and
# waited for its pods. It sets no owner on them.
group: install.istio.io
kinds: [IstioOperator]
source:
  repository: github.com/istio/istio
  commit: aaf597fbfae6
  function: operator/pkg/helmreconciler/reconciler.go SetStatusBegin, SetStatusComplete, overallStatus
workloads: none
states:
  - state: ready
    when: metadata.annotations['install.istio.io/ignoreReconcile'] == 'true'
    message: "'it is only a record, which the operator is told to ignore'"
  # A component whose pods are slow to start is in error until the next attempt.
  - state: failing
    when: status.status == 'ERROR'
    message: >-
      status.componentStatus.filter(name, status.componentStatus[name].?status.orValue('') == 'ERROR')
      .map(name, name + ': ' + status.componentStatus[name].error).join('; ')
    longWindow: true
  - state: ready
    when: status.status == 'HEALTHY'
  - state: progressing
    message: "'it is ' + status.status"
