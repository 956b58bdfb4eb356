# Apache Camel K: https://github.com/apache/camel-k
#
# An Integration says Running once it is deployed, and Ready when its pods are.
group: camel.apache.org
kinds: [Integration]
source:
  repository: github.com/apache/camel-k
  commit: 4782ebd227bf
  function: pkg/controller/integration/monitor.go Handle
workloads: owned
states:
  - state: ready
    when: status.phase == 'Running' && condition('Ready').status == 'True'
  # The phase is Error while a pod restarts or cannot be scheduled too.
  - state: failing
    when: status.phase == 'Error'
    message: condition('Ready').message
    longWindow: true
---
# A Pipe runs as an Integration of the same name.
group: camel.apache.org
kinds: [Pipe]
source:
  repository: github.com/apache/camel-k
  commit: 4782ebd227bf
  function: pkg/controller/pipe/monitor.go Handle
workloads:
  list: >-
    [{'group': 'camel.apache.org', 'kind': 'Integration', 'namespace': metadata.namespace, 'name': metadata.name}]
states:
  - state: ready
    when: status.phase == 'Ready' && condition('Ready').status == 'True'
  - state: failing
    when: status.phase == 'Error'
    message: condition('Ready').message
    longWindow: true
---
# A Kamelet is a template. Current releases have no controller for it.
group: camel.apache.org
kinds: [Kamelet]
source:
  repository: github.com/apache/camel-k
  commit: 4782ebd227bf
  function: pkg/controller (has none for this kind)
workloads: none
observedGeneration: ignored
states:
  - state: failing
    when: status.phase == 'Error'
  - state: ready
