apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: example
  namespace: default
  generation: 1
status:
  jobDeploymentStatus: Retrying
  jobStatus: FAILED
