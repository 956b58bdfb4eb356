# Sloth: https://github.com/slok/sloth
#
# A PrometheusServiceLevel is ready when its rules are written. The cause of a failure is only in the controller's log.
group: sloth.slok.dev
kinds: [PrometheusServiceLevel]
source:
  repository: github.com/slok/sloth
  commit: 0e395d81513f
  function: internal/storage/k8s/k8s.go EnsurePrometheusServiceLevelStatus
workloads: none
states:
  - state: ready
    when: status.promOpRulesGenerated == true
  # The PrometheusRule kind, or its webhook, may not be there yet.
  - state: failing
    when: status.promOpRulesGenerated == false
    message: "'its rules could not be generated; the log of Sloth has the cause'"
    longWindow: true
