apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Provisioned
  conditions:
    - type: Available
      status: 'True'
      observedGeneration: 1
    - type: TopologyReconciled
      status: 'False'
      reason: ClusterUpgrading
      observedGeneration: 1
