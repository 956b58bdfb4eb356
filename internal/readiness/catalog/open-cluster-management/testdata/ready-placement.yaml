apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: PlacementMisconfigured
      status: 'False'
    - type: PlacementSatisfied
      status: 'True'
      reason: AllDecisionsScheduled
