apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  suspend: true
status:
  state: suspended
