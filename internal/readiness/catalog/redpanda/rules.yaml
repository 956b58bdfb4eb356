# Redpanda Operator: https://github.com/redpanda-data/redpanda-operator
#
# A cluster says Ready as soon as it can serve at all, and Stable when the whole spec is in effect. Older releases
# have only Ready. Newer ones no longer move status.observedGeneration.
group: cluster.redpanda.com
kinds: [Redpanda]
source:
  repository: github.com/redpanda-data/redpanda-operator
  commit: 0ab80199c987
  function: operator/statuses.yaml Cluster
workloads: owned
observedGeneration: ignored
stale:
  - when: "!status.conditions.exists(c, c.type == 'Stable') && status.observedGeneration < metadata.generation"
    message: "'its status is about an earlier spec'"
states:
  - state: failing
    when: status.conditions.exists(c, condition(c.type).reason == 'TerminalError')
    message: status.conditions.filter(c, c.?reason.orValue('') == 'TerminalError')[0].message
  - state: ready
    when: condition('Stable').status == 'True'
  - state: ready
    when: condition('Ready').status == 'True' && !status.conditions.exists(c, c.type == 'Stable')
---
# A Topic's condition does not say why it failed, and is False too while the brokers start, which takes minutes. So
# a Topic never fails.
group: cluster.redpanda.com
kinds: [Topic]
source:
  repository: github.com/redpanda-data/redpanda-operator
  commit: 0ab80199c987
  function: operator/api/redpanda/v1alpha2/topic_types.go TopicReady, TopicFailed
workloads: none
states:
  - state: ready
    when: condition('Ready').status == 'True'
  - state: progressing
    when: condition('Ready').status == 'False'
    message: "'the operator could not write it to the cluster; its events have the cause'"
---
# These are ready when they exist in the cluster. UnexpectedError is what they say while the brokers start.
group: cluster.redpanda.com
kinds: [User, Schema, RedpandaRole]
source:
  repository: github.com/redpanda-data/redpanda-operator
  commit: 0ab80199c987
  function: operator/internal/controller/redpanda/resource_controller.go handleResourceSyncErrors
workloads: none
states:
  - state: ready
    when: condition('Synced').status == 'True'
  - state: failing
    when: condition('Synced').reason in ['ClusterRefInvalid', 'ConfigurationInvalid', 'TerminalClientError']
    longWindow: true
