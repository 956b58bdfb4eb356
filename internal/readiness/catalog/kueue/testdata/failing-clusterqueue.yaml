apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Active
      status: 'False'
      reason: FlavorNotFound
      observedGeneration: 1
