apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: HubAcceptedManagedCluster
      status: 'True'
    - type: ManagedClusterJoined
      status: 'True'
    - type: ManagedClusterConditionAvailable
      status: 'True'
