apiVersion: fluentd.fluent.io/v1alpha1
kind: FluentdConfig
metadata:
  name: example
  namespace: default
  generation: 1
