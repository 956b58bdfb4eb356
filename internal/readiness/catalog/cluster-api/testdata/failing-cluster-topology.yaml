apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: TopologyReconciled
      status: 'False'
      reason: ReconcileFailed
      observedGeneration: 1
