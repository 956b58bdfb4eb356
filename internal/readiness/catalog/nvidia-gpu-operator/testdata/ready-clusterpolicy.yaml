apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata:
  name: example
  generation: 1
status:
  state: ready
  conditions:
    - type: Ready
      status: 'True'
      reason: Reconciled
    - type: Error
      status: 'False'
      reason: Ready
