apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: VariablesReady
      status: 'False'
      reason: VariableDiscoveryFailed
