apiVersion: compute.example.crossplane.io/v1alpha1
kind: Server
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
    - type: Synced
      status: 'True'
    - type: LastAsyncOperation
      status: 'False'
      reason: ApplyFailure
