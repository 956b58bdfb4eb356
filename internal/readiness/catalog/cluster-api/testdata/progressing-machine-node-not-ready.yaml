# The node has joined, and is not ready until a CNI is installed.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  phase: Running
  conditions:
    - type: Ready
      status: 'False'
      reason: NotReady
      message: '* NodeHealthy: the network plugin is not ready'
      observedGeneration: 1
    - type: NodeHealthy
      status: 'False'
      reason: NodeNotHealthy
      message: the network plugin is not ready
      observedGeneration: 1
