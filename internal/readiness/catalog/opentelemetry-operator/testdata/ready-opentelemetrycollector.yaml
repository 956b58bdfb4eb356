apiVersion: opentelemetry.io/v1beta1
kind: OpenTelemetryCollector
metadata:
  name: example
  namespace: default
  generation: 1
status:
  version: 0.120.0
  scale:
    statusReplicas: 2/2
