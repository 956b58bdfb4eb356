apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata:
  name: example
  generation: 1
status:
  state: notReady
  conditions:
    - type: Ready
      status: 'False'
      reason: Error
    - type: Error
      status: 'True'
      reason: OperandNotReady
