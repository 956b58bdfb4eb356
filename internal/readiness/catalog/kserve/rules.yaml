# KServe: https://github.com/kserve/kserve
#
# An InferenceService's observedGeneration is copied from its Deployment or Knative Service, so it says nothing of
# its own spec. Ready stays True while the earlier model serves.
group: serving.kserve.io
kinds: [InferenceService]
source:
  repository: github.com/kserve/kserve
  commit: aaac4e294dae
  function: pkg/apis/serving/v1beta1/inference_service_status.go PropagateRawStatus, PropagateModelStatus
workloads: owned
observedGeneration: ignored
states:
  - state: suspended
    when: condition('Stopped').status == 'True'
  # Knative marks a revision as failed while its pod waits for a node.
  - state: progressing
    when: status.conditions.exists(c, c.message.matches('nodes are available|no nodes available'))
    message: "'its pod waits for a node'"
  # Its runtime may be created a moment later, and a download is retried.
  - state: failing
    when: status.modelStatus.transitionStatus in ['InvalidSpec', 'BlockedByFailedLoad']
    message: "status.modelStatus.lastFailureInfo.reason + ': ' + status.modelStatus.lastFailureInfo.message"
    longWindow: true
  - state: failing
    when: condition('PredictorReady').reason in ['RevisionFailed', 'ProgressDeadlineExceeded']
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True' && status.?modelStatus.?transitionStatus.orValue('') in ['', 'UpToDate']
  # With no pods the model goes back to InProgress, even when Knative has scaled the latest revision to zero.
  - state: ready
    when: >-
      condition('Ready').status == 'True' && spec.predictor.minReplicas == 0 &&
      status.modelStatus.?copies.?totalCopies.orValue(0) == 0 &&
      status.components.predictor.latestReadyRevision == status.components.predictor.latestCreatedRevision
    message: "'its latest revision is ready, and scaled to zero'"
  - state: progressing
    when: status.modelStatus.transitionStatus == 'InProgress'
    message: "'its model is not loaded yet'"
---
# These are configuration, and get no status.
group: serving.kserve.io
kinds: [ServingRuntime, ClusterServingRuntime, ClusterStorageContainer]
source:
  repository: github.com/kserve/kserve
  commit: aaac4e294dae
  function: pkg/apis/serving/v1alpha1/servingruntime_types.go ServingRuntimeStatus
workloads: none
states:
  - state: ready
