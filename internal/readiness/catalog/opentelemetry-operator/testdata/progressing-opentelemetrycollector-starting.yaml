apiVersion: opentelemetry.io/v1beta1
kind: OpenTelemetryCollector
metadata:
  name: example
  namespace: default
  generation: 1
status:
  version: 0.120.0
  scale:
    statusReplicas: 0/2
  conditions:
    - type: Ready
      status: 'True'
      reason: Reconciled
      observedGeneration: 1
