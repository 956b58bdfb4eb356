apiVersion: upgrade.cattle.io/v1
kind: Plan
metadata:
  name: example
  namespace: default
  generation: 1
status:
  applying:
    - node-1
  conditions:
    - type: LatestResolved
      status: 'True'
    - type: Complete
      status: 'False'
      reason: SyncJob
