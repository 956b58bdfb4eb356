# Tigera operator: https://github.com/tigera/operator
#
# The operator watches the pods of each component, and copies the conditions of its TigeraStatus.
group: operator.tigera.io
kinds:
  - Installation
  - APIServer
  - ApplicationLayer
  - Authentication
  - IntrusionDetection
  - Istio
  - LogCollector
  - Manager
  - ManagementClusterConnection
  - Monitor
  - PacketCaptureAPI
source:
  repository: github.com/tigera/operator
  commit: 40788b9b6bef
  function: pkg/controller/status/status.go updateStatus, UpdateStatusCondition
workloads: none
states:
  # Degraded is also how the operator says that it waits for another component.
  - state: progressing
    when: >-
      condition('Degraded').status == 'True' &&
      (condition('Degraded').reason == 'ResourceNotReady' || condition('Degraded').message.matches('[Ww]aiting for'))
  # Calico's pods often restart while the network is coming up.
  - state: failing
    when: condition('Degraded').status == 'True'
    longWindow: true
  - state: progressing
    when: condition('Progressing').status == 'True'
  - state: ready
    when: condition('Ready').status == 'True'
---
# The observedGeneration in these conditions is that of the component's object, not of the TigeraStatus.
group: operator.tigera.io
kinds: [TigeraStatus]
source:
  repository: github.com/tigera/operator
  commit: 40788b9b6bef
  function: pkg/controller/status/status.go updateStatus
workloads: none
states:
  # Degraded is also how the operator says that it waits for another component.
  - state: progressing
    when: >-
      condition('Degraded').status == 'True' &&
      (condition('Degraded').reason == 'ResourceNotReady' || condition('Degraded').message.matches('[Ww]aiting for'))
  # Calico's pods often restart while the network is coming up.
  - state: failing
    when: condition('Degraded').status == 'True'
    longWindow: true
  - state: progressing
    when: condition('Progressing').status == 'True'
  - state: ready
    when: condition('Available').status == 'True'
---
# These get no status. The TigeraStatus of the same name has the state of a component.
group: operator.tigera.io
kinds: [ImageSet, Goldmane, Whisker, GatewayAPI]
source:
  repository: github.com/tigera/operator
  commit: 40788b9b6bef
  function: pkg/controller/whisker; pkg/controller/goldmane; pkg/controller/gatewayapi
workloads: none
states:
  - state: ready
