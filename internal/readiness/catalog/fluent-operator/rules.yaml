# Fluent Operator: https://github.com/fluent/fluent-operator
#
# FluentBit and Collector get no status. The operator makes their workload only once their configuration exists, so
# the workload is named, and must exist.
group: fluentbit.fluent.io
kinds: [FluentBit, Collector]
source:
  repository: github.com/fluent/fluent-operator
  commit: 00625bfdaf4e
  function: controllers/fluentbit_controller.go Reconcile; controllers/collector_controller.go Reconcile
workloads:
  list: >-
    [{
    'group': 'apps', 'kind': kind == 'FluentBit' ? 'DaemonSet' : 'StatefulSet',
    'namespace': metadata.namespace, 'name': metadata.name
    }]
states:
  - state: ready
---
# Fluent Bit's configuration gets no status.
group: fluentbit.fluent.io
kinds:
  - Output
  - ClusterOutput
  - ClusterInput
  - Filter
  - ClusterFilter
  - Parser
  - ClusterParser
  - MultilineParser
  - ClusterMultilineParser
  - FluentBitConfig
  - ClusterFluentBitConfig
source:
  repository: github.com/fluent/fluent-operator
  commit: 00625bfdaf4e
  function: controllers/fluentbitconfig_controller.go Reconcile (no status is written)
workloads: none
states:
  - state: ready
---
# Fluentd's state is only about its configuration, so its workload is named, and must exist.
group: fluentd.fluent.io
kinds: [Fluentd]
source:
  repository: github.com/fluent/fluent-operator
  commit: 00625bfdaf4e
  function: controllers/fluentdconfig_controller.go Reconcile, PatchObjects
workloads:
  list: >-
    [{
    'group': 'apps', 'kind': object.?spec.?mode.orValue('') == 'agent' ? 'DaemonSet' : 'StatefulSet',
    'namespace': metadata.namespace, 'name': metadata.name
    }]
states:
  - state: failing
    when: status.state == 'inactive'
    message: status.messages
    longWindow: true
  # It is active while any one of its configurations is valid.
  - state: ready
    warning: "object.?status.?messages.orValue('').startsWith('part of the cfgs are invalid') ? status.messages : ''"
---
# A configuration is checked by each Fluentd that selects it.
group: fluentd.fluent.io
kinds: [FluentdConfig, ClusterFluentdConfig]
source:
  repository: github.com/fluent/fluent-operator
  commit: 00625bfdaf4e
  function: controllers/fluentdconfig_controller.go PatchObjects
workloads: none
states:
  - state: ready
    when: status.state == 'valid'
  # A Secret that an output names may not have been synced yet.
  - state: failing
    when: status.state == 'invalid'
    message: status.messages
    longWindow: true
---
# The parts of Fluentd's configuration get no status.
group: fluentd.fluent.io
kinds: [Output, ClusterOutput, Input, ClusterInput, Filter, ClusterFilter]
source:
  repository: github.com/fluent/fluent-operator
  commit: 00625bfdaf4e
  function: controllers/fluentdconfig_controller.go PatchObjects (does not patch these)
workloads: none
states:
  - state: ready
