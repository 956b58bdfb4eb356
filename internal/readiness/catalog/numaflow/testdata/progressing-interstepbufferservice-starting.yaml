apiVersion: numaflow.numaproj.io/v1alpha1
kind: InterStepBufferService
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Running
  conditions:
    - type: Deployed
      status: 'True'
    - type: ChildrenResourcesHealthy
      status: 'False'
      reason: Unavailable
