apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 2
status:
  observedGeneration: 1
  phase: Running
  replicas: 2
  updatedReplicas: 2
