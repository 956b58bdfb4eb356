apiVersion: cluster.x-k8s.io/v1beta1
kind: MachinePool
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Running
  replicas: 2
  readyReplicas: 2
  conditions:
    - type: Ready
      status: 'True'
