# Apache Spark Kubernetes Operator: https://github.com/apache/spark-kubernetes-operator
#
# An application is ready when it has succeeded, or when it runs if it is meant to run for ever. Success and failure end
# in the same states, so the outcome is the entry before those in the numbered history.
group: spark.apache.org
kinds: [SparkApplication]
source:
  repository: github.com/apache/spark-kubernetes-operator
  commit: d5acafd24a0c
  function: >-
    spark-operator-api/src/main/java/org/apache/spark/k8s/operator/status/ApplicationStatus.java terminateOrRestart
workloads: none
states:
  - state: ready
    when: >-
      cel.bind(history, status.stateTransitionHistory, history.exists(id,
      history[id].currentStateSummary == 'Succeeded' &&
      history[string(int(id) + 1)].currentStateSummary in ['ResourceReleased', 'TerminatedWithoutReleaseResources']))
    message: "'it has succeeded'"
  - state: failed
    when: status.currentState.currentStateSummary in ['ResourceReleased', 'TerminatedWithoutReleaseResources']
    message: >-
      cel.bind(history, status.stateTransitionHistory, 'it ended without success: ' + history
      .filter(id, history[id].currentStateSummary.matches('Fail|TimedOut|Evicted'))
      .map(id, history[id].currentStateSummary + ' (' + history[id].?message.orValue('') + ')').join('; '))
  - state: ready
    when: >-
      status.currentState.currentStateSummary == 'RunningHealthy' &&
      spec.applicationTolerations.restartConfig.restartPolicy == 'Always'
  - state: progressing
    when: has(status.currentState)
    message: "'it is in state ' + status.currentState.currentStateSummary + ', and has not completed'"
---
# A cluster says RunningHealthy as soon as its StatefulSets have been created.
group: spark.apache.org
kinds: [SparkCluster]
source:
  repository: github.com/apache/spark-kubernetes-operator
  commit: d5acafd24a0c
  function: >-
    spark-operator/src/main/java/org/apache/spark/k8s/operator/reconciler/reconcilesteps/ClusterInitStep.java reconcile
workloads: owned
states:
  - state: ready
    when: status.currentState.currentStateSummary == 'RunningHealthy'
  - state: failing
    when: status.currentState.currentStateSummary in ['SchedulingFailure', 'Failed', 'ResourceReleased']
    message: status.currentState.message
