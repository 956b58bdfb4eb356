apiVersion: longhorn.io/v1beta2
kind: Node
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
    - type: Schedulable
      status: 'False'
      reason: KubernetesNodeCordoned
