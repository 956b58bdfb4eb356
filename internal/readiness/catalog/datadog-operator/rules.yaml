# Datadog Operator: https://github.com/DataDog/datadog-operator
#
# A DatadogAgent has a condition only for errors, and counts for its parts. In newer releases the workloads belong
# to an inner object, so the pods are found by label.
group: datadoghq.com
kinds: [DatadogAgent]
source:
  repository: github.com/DataDog/datadog-operator
  commit: 55db53165d17
  function: internal/controller/datadogagent/reconcile.go updateStatusIfNeeded
workloads:
  selector: "{'agent.datadoghq.com/name': metadata.name}"
states:
  - state: failing
    when: condition('DatadogAgentReconcileError').status == 'True'
    longWindow: true
  - state: progressing
    when: status.agent.ready < status.agent.desired || status.agent.upToDate < status.agent.desired
    message: >-
      'of ' + string(status.agent.desired) + ' agents, ' + string(status.agent.ready) + ' are ready and ' +
      string(status.agent.upToDate) + ' are up to date'
  - state: progressing
    when: status.clusterAgent.?readyReplicas.orValue(0) < status.clusterAgent.?replicas.orValue(1)
    message: "'its cluster agent is not ready'"
  - state: ready
    when: has(status.agent) || has(status.clusterAgent)
---
# A monitor is ready when it exists in Datadog. Whether it is alerting is not read.
group: datadoghq.com
kinds: [DatadogMonitor]
source:
  repository: github.com/DataDog/datadog-operator
  commit: 55db53165d17
  function: internal/controller/datadogmonitor/controller.go updateStatusIfNeeded
workloads: none
states:
  # A call that Datadog refuses for its rate limit is tried again.
  - state: failing
    when: condition('Error').status == 'True'
    longWindow: true
  - state: ready
    when: status.id > 0
---
# These are ready when they are written to Datadog. The Error condition is not cleared on success, so syncStatus
# decides.
group: datadoghq.com
kinds: [DatadogSLO, DatadogDashboard, DatadogGenericResource]
source:
  repository: github.com/DataDog/datadog-operator
  commit: 55db53165d17
  function: >-
    internal/controller/{datadogslo,datadogdashboard,datadoggenericresource}/controller.go updateStatusIfNeeded
workloads: none
states:
  - state: ready
    when: status.syncStatus == 'OK'
  # A call that Datadog refuses for its rate limit is tried again.
  - state: failing
    when: status.syncStatus.startsWith('error')
    message: "status.syncStatus + ': ' + condition('Error').message"
    longWindow: true
