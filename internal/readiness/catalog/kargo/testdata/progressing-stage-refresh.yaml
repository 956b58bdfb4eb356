apiVersion: kargo.akuity.io/v1alpha1
kind: Stage
metadata:
  name: example
  namespace: default
  generation: 1
  annotations:
    kargo.akuity.io/refresh: b
status:
  conditions:
    - type: Ready
      status: 'True'
      observedGeneration: 1
