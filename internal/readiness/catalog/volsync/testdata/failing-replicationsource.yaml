apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Synchronizing
      status: 'False'
      reason: Error
      message: the secret was not found
