apiVersion: dapr.io/v1alpha1
kind: Component
metadata:
  name: example
  namespace: default
  generation: 1
