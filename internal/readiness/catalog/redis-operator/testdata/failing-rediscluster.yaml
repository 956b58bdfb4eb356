apiVersion: redis.redis.opstreelabs.in/v1beta2
kind: RedisCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: Failed
  reason: some nodes are unhealthy
