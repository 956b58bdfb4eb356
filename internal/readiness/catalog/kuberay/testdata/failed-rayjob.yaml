apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: example
  namespace: default
  generation: 1
status:
  jobDeploymentStatus: Failed
  jobStatus: FAILED
  message: the entrypoint exited with 1
