apiVersion: loki.grafana.com/v1
kind: LokiStack
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Degraded
      status: 'True'
      reason: InvalidObjectStorageSecret
      message: a key is missing
    - type: Degraded
      status: 'False'
      reason: MissingObjectStorageSecret
