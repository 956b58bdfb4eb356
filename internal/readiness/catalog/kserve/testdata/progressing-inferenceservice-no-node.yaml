apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata:
  name: example
  namespace: default
  generation: 1
status:
  modelStatus:
    transitionStatus: BlockedByFailedLoad
  conditions:
    - type: PredictorReady
      status: 'False'
      reason: RevisionFailed
      message: 0/2 nodes are available
