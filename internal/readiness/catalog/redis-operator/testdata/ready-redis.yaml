apiVersion: redis.redis.opstreelabs.in/v1beta2
kind: Redis
metadata:
  name: example
  namespace: default
  generation: 1
