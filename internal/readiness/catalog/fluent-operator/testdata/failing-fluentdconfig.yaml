apiVersion: fluentd.fluent.io/v1alpha1
kind: FluentdConfig
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: invalid
  messages: the secret was not found
