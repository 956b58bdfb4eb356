apiVersion: temporal.io/v1beta1
kind: TemporalNamespace
metadata:
  name: example
  namespace: default
  generation: 1
