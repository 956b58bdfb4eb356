apiVersion: opentelemetry.io/v1alpha1
kind: Instrumentation
metadata:
  name: example
  namespace: default
  generation: 1
