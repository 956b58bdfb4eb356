apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata:
  name: example
  namespace: default
  generation: 3
status:
  observedGeneration: 2
  modelStatus:
    transitionStatus: UpToDate
  conditions:
    - type: Ready
      status: 'True'
