apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: PredictorReady
      status: 'False'
      reason: ProgressDeadlineExceeded
