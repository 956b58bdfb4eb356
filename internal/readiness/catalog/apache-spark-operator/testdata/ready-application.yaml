apiVersion: spark.apache.org/v1
kind: SparkApplication
metadata:
  name: example
  namespace: default
  generation: 1
status:
  currentState:
    currentStateSummary: ResourceReleased
  stateTransitionHistory:
    '8':
      currentStateSummary: RunningHealthy
    '9':
      currentStateSummary: Succeeded
    '10':
      currentStateSummary: ResourceReleased
