apiVersion: ray.io/v1
kind: RayService
metadata:
  name: example
  namespace: default
  generation: 1
status:
  serviceStatus: Running
  activeServiceStatus:
    applicationStatuses:
      shop:
        status: RUNNING
