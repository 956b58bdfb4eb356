apiVersion: ray.io/v1
kind: RayService
metadata:
  name: example
  namespace: default
  generation: 1
status:
  activeServiceStatus:
    applicationStatuses:
      shop:
        status: RUNNING
  conditions:
    - type: Ready
      status: 'True'
      observedGeneration: 1
