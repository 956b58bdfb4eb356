apiVersion: databases.spotahome.com/v1
kind: RedisFailover
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  redis:
    replicas: 3
