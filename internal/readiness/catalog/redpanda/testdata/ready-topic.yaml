apiVersion: cluster.redpanda.com/v1alpha2
kind: Topic
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  conditions:
    - type: Ready
      status: 'True'
      reason: Succeeded
