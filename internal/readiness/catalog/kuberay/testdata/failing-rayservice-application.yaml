apiVersion: ray.io/v1
kind: RayService
metadata:
  name: example
  namespace: default
  generation: 1
status:
  pendingServiceStatus:
    rayClusterName: next
    applicationStatuses:
      shop:
        status: DEPLOY_FAILED
        message: the import failed
