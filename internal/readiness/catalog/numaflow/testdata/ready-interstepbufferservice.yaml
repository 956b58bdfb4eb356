apiVersion: numaflow.numaproj.io/v1alpha1
kind: InterStepBufferService
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Running
  conditions:
    - type: Configured
      status: 'True'
    - type: Deployed
      status: 'True'
    - type: ChildrenResourcesHealthy
      status: 'True'
