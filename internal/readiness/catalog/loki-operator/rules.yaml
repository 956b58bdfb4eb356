# Loki Operator: https://github.com/grafana/loki
#
# A LokiStack keeps a condition for each type and reason that it has reported, and only the current ones are True.
# Ready is True too before there is a pod, so the workloads count.
group: loki.grafana.com
kinds: [LokiStack]
source:
  repository: github.com/grafana/loki
  commit: 65e30f8488e8
  function: >-
    operator/internal/status/lokistack.go generateCondition; operator/internal/status/conditions.go mergeConditions
workloads: owned
states:
  # A storage Secret that does not exist yet counts as Degraded.
  - state: failing
    when: status.conditions.exists(c, c.type in ['Degraded', 'Failed'] && c.status == 'True')
    message: status.conditions.filter(c, c.type in ['Degraded', 'Failed'] && c.status == 'True')[0].message
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
---
# Rules and the ruler's configuration are checked by a webhook, and get no status.
group: loki.grafana.com
kinds: [AlertingRule, RecordingRule, RulerConfig]
source:
  repository: github.com/grafana/loki
  commit: 65e30f8488e8
  function: operator/internal/status (writes only a LokiStack's status)
workloads: none
states:
  - state: ready
