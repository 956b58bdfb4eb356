apiVersion: numaflow.numaproj.io/v1alpha1
kind: Pipeline
metadata:
  name: example
  namespace: default
  generation: 1
  labels:
    numaplane.numaproj.io/progressive-result-state: failed
status:
  phase: Running
  conditions:
    - type: Deployed
      status: 'True'
