apiVersion: numaflow.numaproj.io/v1alpha1
kind: Pipeline
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Running
  conditions:
    - type: Deployed
      status: 'True'
    - type: VerticesHealthy
      status: 'False'
      reason: Unavailable
      message: vertex in is not ready
