# Logging operator: https://github.com/kube-logging/logging-operator
#
# A Logging has no state, only a list of problems, most of which are advice. Its Fluentd is made only after a pod
# has checked the configuration.
group: logging.banzaicloud.io
kinds: [Logging]
source:
  repository: github.com/kube-logging/logging-operator
  commit: 51679aa50c20
  function: >-
    pkg/resources/model/reconciler.go NewValidationReconciler; pkg/resources/fluentd/fluentd.go Reconcile
workloads: owned
states:
  - state: failing
    when: status.problems.exists(p, p.contains('Configcheck pod log'))
    message: status.problems.join('; ')
  - state: progressing
    when: >-
      has(spec.fluentd) &&
      !spec.?flowConfigCheckDisabled.orValue(false) &&
      !object.?status.?configCheckResults.orValue({}).exists(hash, status.configCheckResults[hash])
    message: "'its configuration has not passed a check yet'"
  - state: ready
    warning: object.?status.?problems.orValue([]).join('; ')
---
# A FluentbitAgent gets no status. Its DaemonSet decides.
group: logging.banzaicloud.io
kinds: [FluentbitAgent]
source:
  repository: github.com/kube-logging/logging-operator
  commit: 51679aa50c20
  function: pkg/sdk/logging/api/v1beta1/fluentbit_types.go FluentbitStatus (empty)
workloads: owned
states:
  - state: ready
---
# A flow is active when it has a valid output. The use of a deprecated field is listed as a problem too.
group: logging.banzaicloud.io
kinds: [Flow, ClusterFlow, SyslogNGFlow, SyslogNGClusterFlow]
source:
  repository: github.com/kube-logging/logging-operator
  commit: 51679aa50c20
  function: pkg/resources/model/reconciler.go NewValidationReconciler
workloads: none
states:
  # An output that it names may be applied a moment later.
  - state: failing
    when: status.problems.exists(p, !p.contains('deprecated'))
    message: status.problems.join('; ')
    longWindow: true
  - state: ready
    when: status.active == true
---
# An output is active only while a flow uses it, so it is ready once it has been checked and has no problem.
group: logging.banzaicloud.io
kinds: [Output, ClusterOutput, SyslogNGOutput, SyslogNGClusterOutput]
source:
  repository: github.com/kube-logging/logging-operator
  commit: 51679aa50c20
  function: pkg/resources/model/reconciler.go NewValidationReconciler
workloads: none
states:
  # A Secret that it names may not have been synced yet.
  - state: failing
    when: size(status.problems) > 0
    message: status.problems.join('; ')
    longWindow: true
  - state: ready
    when: has(status.active)
