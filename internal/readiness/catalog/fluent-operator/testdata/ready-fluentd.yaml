apiVersion: fluentd.fluent.io/v1alpha1
kind: Fluentd
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: active
