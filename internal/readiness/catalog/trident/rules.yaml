# NetApp Trident: https://github.com/NetApp/trident
#
# The orchestrator says Installed when Trident's controller answers. Error means that another orchestrator is in
# charge.
group: trident.netapp.io
kinds: [TridentOrchestrator]
source:
  repository: github.com/NetApp/trident
  commit: 71dd7161840c
  function: operator/controllers/orchestrator/controller.go installTridentAndUpdateStatus
workloads: owned
states:
  - state: ready
    when: status.status == 'Installed'
  - state: failing
    when: status.status == 'Error'
    message: status.message
  # The operator tries an installation again, as after a slow image pull.
  - state: failing
    when: status.status == 'Failed'
    message: status.message
    longWindow: true
---
# A backend stays Bound when an edit fails, so the last operation is read too.
group: trident.netapp.io
kinds: [TridentBackendConfig]
source:
  repository: github.com/NetApp/trident
  commit: 71dd7161840c
  function: frontend/crd/controller/trident_backend_config.go updateTbcEventAndStatus
workloads: none
states:
  # Its Secret may not have been synced yet.
  - state: failing
    when: status.lastOperationStatus == 'Failed' || status.phase == 'Lost'
    message: status.message
    longWindow: true
  - state: ready
    when: status.phase == 'Bound' && status.lastOperationStatus == 'Success'
