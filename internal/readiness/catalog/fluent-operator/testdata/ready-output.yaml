apiVersion: fluentbit.fluent.io/v1alpha2
kind: Output
metadata:
  name: example
  namespace: default
  generation: 1
