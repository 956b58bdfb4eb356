apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  trigger:
    schedule: '@daily'
status:
  conditions:
    - type: Synchronizing
      status: 'False'
      reason: WaitingForSchedule
