# Redis Operator (Opstree): https://github.com/OT-CONTAINER-KIT/redis-operator
#
# Redis and RedisSentinel get no status, so their StatefulSet is named, and must exist.
group: redis.redis.opstreelabs.in
kinds: [Redis, RedisSentinel]
source:
  repository: github.com/OT-CONTAINER-KIT/redis-operator
  commit: 5dd04e17419a
  function: >-
    internal/k8sutils/redis-standalone.go CreateStandaloneRedis; internal/k8sutils/redis-sentinel.go CreateRedisSentinel
workloads:
  list: >-
    [{
    'group': 'apps', 'kind': 'StatefulSet', 'namespace': metadata.namespace,
    'name': metadata.name + (kind == 'RedisSentinel' ? '-sentinel' : '')
    }]
states:
  - state: ready
---
# A RedisReplication is ready when it has a master.
group: redis.redis.opstreelabs.in
kinds: [RedisReplication]
source:
  repository: github.com/OT-CONTAINER-KIT/redis-operator
  commit: 5dd04e17419a
  function: internal/controller/redisreplication/redisreplication_controller.go UpdateRedisReplicationMaster
workloads: owned
states:
  - state: ready
    when: status.masterNode != ''
---
# A RedisCluster is ready when the cluster has formed. It records no generation, so its leaders are counted.
group: redis.redis.opstreelabs.in
kinds: [RedisCluster]
source:
  repository: github.com/OT-CONTAINER-KIT/redis-operator
  commit: 5dd04e17419a
  function: internal/controller/rediscluster/rediscluster_controller.go Reconcile
workloads: owned
states:
  - state: ready
    when: >-
      status.state == 'Ready' &&
      status.readyLeaderReplicas == spec.?redisLeader.?replicas.orValue(spec.clusterSize)
  # It says Failed whenever a node is disconnected, as one is during a restart, and then repairs the cluster.
  - state: failing
    when: status.state == 'Failed'
    message: status.reason
    longWindow: true
