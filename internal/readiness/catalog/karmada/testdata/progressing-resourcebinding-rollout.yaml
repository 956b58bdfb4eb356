apiVersion: work.karmada.io/v1alpha2
kind: ResourceBinding
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: FullyApplied
      status: 'True'
  aggregatedStatus:
    - clusterName: east
      applied: true
      health: Unhealthy
