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
