apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata:
  name: example
  namespace: default
  generation: 1
status:
  latestMoverStatus:
    result: Failed
  conditions:
    - type: Synchronizing
      status: 'True'
      reason: SyncInProgress
