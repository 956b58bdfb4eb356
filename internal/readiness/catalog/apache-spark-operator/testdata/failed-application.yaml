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
    '4':
      currentStateSummary: Succeeded
    '5':
      currentStateSummary: ScheduledToRestart
    '6':
      currentStateSummary: Failed
    '7':
      currentStateSummary: ResourceReleased
