apiVersion: ray.io/v1
kind: RayService
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Suspended
      status: 'True'
      reason: SuspendComplete
      observedGeneration: 1
