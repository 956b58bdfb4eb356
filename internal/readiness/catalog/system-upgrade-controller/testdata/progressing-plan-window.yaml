apiVersion: upgrade.cattle.io/v1
kind: Plan
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: LatestResolved
      status: 'True'
    - type: Complete
      status: 'False'
      reason: Waiting
