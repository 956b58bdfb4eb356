apiVersion: ray.io/v1
kind: RayService
metadata:
  name: example
  namespace: default
  generation: 1
status:
  serviceStatus: Running
  pendingServiceStatus:
    rayClusterName: next
  conditions:
    - type: Ready
      status: 'True'
      observedGeneration: 1
