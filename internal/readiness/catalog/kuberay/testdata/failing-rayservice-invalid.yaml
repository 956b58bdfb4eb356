apiVersion: ray.io/v1
kind: RayService
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: ValidationFailed
      message: the name is too long
      observedGeneration: 1
