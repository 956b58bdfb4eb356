apiVersion: upgrade.cattle.io/v1
kind: Plan
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Validated
      status: 'True'
    - type: LatestResolved
      status: 'True'
      reason: Version
    - type: Complete
      status: 'True'
      reason: Complete
