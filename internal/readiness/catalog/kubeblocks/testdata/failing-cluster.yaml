apiVersion: apps.kubeblocks.io/v1
kind: Cluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  phase: Abnormal
