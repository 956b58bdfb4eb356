apiVersion: cluster.x-k8s.io/v1beta1
kind: MachinePool
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Failed
