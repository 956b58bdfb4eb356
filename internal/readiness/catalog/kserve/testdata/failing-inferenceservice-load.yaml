apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata:
  name: example
  namespace: default
  generation: 1
status:
  modelStatus:
    transitionStatus: BlockedByFailedLoad
    lastFailureInfo:
      reason: ModelLoadFailed
      message: no such bucket
