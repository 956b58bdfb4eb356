apiVersion: cluster.redpanda.com/v1alpha2
kind: Redpanda
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
      observedGeneration: 1
    - type: Stable
      status: 'False'
      reason: Unstable
      observedGeneration: 1
