apiVersion: operator.victoriametrics.com/v1beta1
kind: VMCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  updateStatus: expanding
  observedGeneration: 1
