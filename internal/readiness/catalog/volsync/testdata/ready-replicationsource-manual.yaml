apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  trigger:
    manual: once
status:
  lastManualSync: once
  conditions:
    - type: Synchronizing
      status: 'False'
      reason: WaitingForManual
