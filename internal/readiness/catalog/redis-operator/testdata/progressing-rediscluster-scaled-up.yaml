apiVersion: redis.redis.opstreelabs.in/v1beta2
kind: RedisCluster
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  clusterSize: 4
status:
  state: Ready
  readyLeaderReplicas: 3
  readyFollowerReplicas: 3
