apiVersion: longhorn.io/v1beta2
kind: Node
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: ManagerPodMissing
