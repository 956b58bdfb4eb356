apiVersion: opentelemetry.io/v1beta1
kind: OpenTelemetryCollector
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  mode: sidecar
status:
  version: 0.120.0
  scale: {}
