apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: failed
  reason: the quota is exceeded
