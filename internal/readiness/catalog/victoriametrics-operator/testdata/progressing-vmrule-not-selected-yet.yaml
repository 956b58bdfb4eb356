apiVersion: operator.victoriametrics.com/v1beta1
kind: VMRule
metadata:
  name: example
  namespace: default
  generation: 1
