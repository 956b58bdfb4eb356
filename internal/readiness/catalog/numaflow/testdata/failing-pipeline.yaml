apiVersion: numaflow.numaproj.io/v1alpha1
kind: Pipeline
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Failed
  message: an edge names no vertex
