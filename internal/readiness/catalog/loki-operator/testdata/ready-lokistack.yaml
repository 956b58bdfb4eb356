apiVersion: loki.grafana.com/v1
kind: LokiStack
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
      reason: ReadyComponents
    - type: Pending
      status: 'False'
      reason: PendingComponents
