apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Synced
      status: 'False'
      reason: ReconcilePaused
