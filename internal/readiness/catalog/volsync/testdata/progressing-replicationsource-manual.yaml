apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  trigger:
    manual: twice
status:
  lastManualSync: once
  conditions:
    - type: Synchronizing
      status: 'True'
      reason: SyncInProgress
