apiVersion: jaegertracing.io/v1
kind: Jaeger
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Running
