apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  conditions:
    - type: VariablesReady
      status: 'True'
      reason: VariablesReady
      observedGeneration: 1
