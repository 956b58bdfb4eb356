# Apache Flink Kubernetes Operator: https://github.com/apache/flink-kubernetes-operator
#
# A deployment with a job is ready when the job runs or has finished. A session cluster is ready when its JobManager
# is. The generation is recorded only after a spec has been deployed.
group: flink.apache.org
kinds: [FlinkDeployment]
source:
  repository: github.com/apache/flink-kubernetes-operator
  commit: 6e9caeb48118
  function: >-
    flink-kubernetes-operator-api/src/main/java/org/apache/flink/kubernetes/operator/api/status/CommonStatus.java getLifecycleState; ReconciliationUtils.java checkAndUpdateStableSpec
workloads: owned
observedGeneration: onSuccess
states:
  - state: failing
    when: status.reconciliationStatus.state in ['ROLLING_BACK', 'ROLLED_BACK']
    message: "'its spec did not become stable, so the operator went back to the last one that did'"
  - state: failing
    when: status.lifecycleState == 'FAILED' || status.jobStatus.state == 'FAILED'
    message: status.error
  # A job restarts while what it connects to starts. An edit that is refused leaves the old job running, with an
  # error.
  - state: failing
    when: >-
      status.error != '' ||
      status.jobManagerDeploymentStatus == 'ERROR' ||
      status.jobStatus.state in ['FAILING', 'RESTARTING']
    message: status.error
    longWindow: true
  - state: suspended
    when: spec.job.state == 'suspended' && status.lifecycleState == 'SUSPENDED'
  - state: ready
    when: status.lifecycleState == 'STABLE' && status.jobStatus.state in ['RUNNING', 'FINISHED']
  - state: ready
    when: "!has(spec.job) && status.lifecycleState == 'STABLE' && status.jobManagerDeploymentStatus == 'READY'"
  # Older releases have no lifecycleState. Release 0.1 has a flag in place of the reconciliation's state.
  - state: suspended
    when: >-
      !has(status.lifecycleState) &&
      spec.job.state == 'suspended' &&
      status.jobStatus.state in ['SUSPENDED', 'FINISHED']
  - state: ready
    when: >-
      !has(status.lifecycleState) &&
      (status.reconciliationStatus.state == 'DEPLOYED' || status.reconciliationStatus.success == true) &&
      spec.?job.?state.orValue('running') == 'running' &&
      (has(spec.job) ? status.jobStatus.state == 'RUNNING' : status.jobManagerDeploymentStatus == 'READY')
  - state: progressing
    when: has(spec.job) && status.jobStatus.state != ''
    message: "'its job is ' + status.jobStatus.state + ', and its JobManager is ' + status.jobManagerDeploymentStatus"
---
# A FlinkSessionJob is ready when the job runs or has finished. Its pods are the session cluster's.
group: flink.apache.org
kinds: [FlinkSessionJob]
source:
  repository: github.com/apache/flink-kubernetes-operator
  commit: 6e9caeb48118
  function: >-
    flink-kubernetes-operator-api/src/main/java/org/apache/flink/kubernetes/operator/api/status/CommonStatus.java getLifecycleState
workloads: none
observedGeneration: onSuccess
states:
  - state: failing
    when: status.jobStatus.state == 'FAILED'
    message: status.error
  # The operator tries a submission again, and a job restarts while what it connects to starts.
  - state: failing
    when: status.error != '' || status.jobStatus.state in ['FAILING', 'RESTARTING']
    message: status.error
    longWindow: true
  - state: suspended
    when: spec.job.state == 'suspended' && status.lifecycleState == 'SUSPENDED'
  - state: ready
    when: status.lifecycleState == 'STABLE' && status.jobStatus.state in ['RUNNING', 'FINISHED']
  # Older releases have no lifecycleState.
  - state: ready
    when: >-
      !has(status.lifecycleState) &&
      status.reconciliationStatus.state == 'DEPLOYED' &&
      status.jobStatus.state == 'RUNNING'
---
# A FlinkStateSnapshot is taken once, though a failed one may be tried again.
group: flink.apache.org
kinds: [FlinkStateSnapshot]
source:
  repository: github.com/apache/flink-kubernetes-operator
  commit: 6e9caeb48118
  function: >-
    flink-kubernetes-operator-api/src/main/java/org/apache/flink/kubernetes/operator/api/status/FlinkStateSnapshotStatus.java State
workloads: none
states:
  - state: ready
    when: status.state == 'COMPLETED'
  - state: failed
    when: status.state == 'ABANDONED'
    message: status.error
  - state: failing
    when: status.state == 'FAILED'
    message: status.error
    longWindow: true
