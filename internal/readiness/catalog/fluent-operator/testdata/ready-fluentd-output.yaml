apiVersion: fluentd.fluent.io/v1alpha1
kind: Output
metadata:
  name: example
  namespace: default
  generation: 1
