apiVersion: temporal.io/v1beta1
kind: TemporalNamespace
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
      observedGeneration: 1
