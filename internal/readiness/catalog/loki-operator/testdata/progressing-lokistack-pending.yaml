apiVersion: loki.grafana.com/v1
kind: LokiStack
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Pending
      status: 'True'
      reason: PendingComponents
