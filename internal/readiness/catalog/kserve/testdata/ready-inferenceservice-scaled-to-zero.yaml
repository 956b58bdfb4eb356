apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  predictor:
    minReplicas: 0
status:
  conditions:
    - type: Ready
      status: 'True'
  components:
    predictor:
      latestReadyRevision: shop-00001
      latestCreatedRevision: shop-00001
  modelStatus:
    transitionStatus: InProgress
    copies:
      failedCopies: 0
