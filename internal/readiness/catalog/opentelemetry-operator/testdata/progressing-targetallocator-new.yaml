apiVersion: opentelemetry.io/v1alpha1
kind: TargetAllocator
metadata:
  name: example
  namespace: default
  generation: 1
