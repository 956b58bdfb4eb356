apiVersion: spark.apache.org/v1
kind: SparkCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  currentState:
    currentStateSummary: RunningHealthy
