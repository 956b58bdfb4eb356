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
        status: DEPLOYING
  conditions:
    - type: Ready
      status: 'True'
      observedGeneration: 1
