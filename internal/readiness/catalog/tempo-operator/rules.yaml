# Tempo Operator: https://github.com/grafana/tempo-operator
#
# Ready means that no pod is pending or failed, which is true too before there is a pod, so the workloads count.
group: tempo.grafana.com
kinds: [TempoStack, TempoMonolithic]
source:
  repository: github.com/grafana/tempo-operator
  commit: 049c8f240415
  function: internal/status/components.go GetComponentsStatus; internal/status/monolithic.go updateConditions
workloads: owned
states:
  # A storage Secret that does not exist yet is a configuration error.
  - state: failing
    when: condition('ConfigurationError').status == 'True' || condition('Failed').status == 'True'
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
