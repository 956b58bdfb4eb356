# Config Connector: https://github.com/GoogleCloudPlatform/k8s-config-connector
#
# Every resource gets one Ready condition. The rest of its status is in the cloud's own words.
group: "*.cnrm.cloud.google.com"
source:
  repository: github.com/GoogleCloudPlatform/k8s-config-connector
  commit: cdb85ecf1708
  function: pkg/controller/lifecyclehandler/handler.go HandleUpToDate, HandleUnresolvableDeps, HandleUpdateFailed
workloads: none
states:
  - state: progressing
    when: condition('Ready').status == 'False' && condition('Ready').reason in ['Creating', 'Updating', 'DependencyNotReady']
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').reason in ['DependencyInvalid', 'ManagementConflict']
  # A dependency may be created a moment later, and a new API or permission takes a while to come into effect.
  - state: failing
    when: condition('Ready').status == 'False'
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
---
# The operator's own kinds have a flag and a list of errors. One may wait for another to be applied.
group: core.cnrm.cloud.google.com
source:
  repository: github.com/GoogleCloudPlatform/k8s-config-connector
  commit: cdb85ecf1708
  function: operator/pkg/controllers/configconnector/configconnector_controller.go handleReconcileFailed, handleReconcileSucceeded
workloads: none
states:
  - state: failing
    when: status.healthy == false
    message: status.errors.join('; ')
    longWindow: true
  - state: ready
    when: status.healthy == true
---
group: customize.core.cnrm.cloud.google.com
source:
  repository: github.com/GoogleCloudPlatform/k8s-config-connector
  commit: cdb85ecf1708
  function: operator/pkg/controllers/configconnector/configconnector_controller.go
workloads: none
states:
  - state: failing
    when: status.healthy == false
    message: status.errors.join('; ')
    longWindow: true
  - state: ready
    when: status.healthy == true
