apiVersion: ray.io/v1
kind: RayCronJob
metadata:
  name: example
  namespace: default
  generation: 1
