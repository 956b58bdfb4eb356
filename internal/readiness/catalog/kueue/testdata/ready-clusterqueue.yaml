apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: example
  generation: 1
status:
  pendingWorkloads: 7
  conditions:
    - type: Active
      status: 'True'
      reason: Ready
      observedGeneration: 1
