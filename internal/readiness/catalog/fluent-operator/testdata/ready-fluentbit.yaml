apiVersion: fluentbit.fluent.io/v1alpha2
kind: FluentBit
metadata:
  name: example
  namespace: default
  generation: 1
