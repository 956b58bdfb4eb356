# Spotahome Redis Operator: https://github.com/spotahome/redis-operator
#
# A RedisFailover gets no status, so its workloads are named, and must exist. One that copies from a bootstrap node
# has no sentinels unless it asks for them.
group: databases.spotahome.com
kinds: [RedisFailover]
source:
  repository: github.com/spotahome/redis-operator
  commit: 632aa3da88ee
  function: operator/redisfailover/service/names.go generateName
workloads:
  list: >-
    [{'group': 'apps', 'kind': 'StatefulSet', 'namespace': metadata.namespace, 'name': 'rfr-' + metadata.name}] +
    (has(spec.bootstrapNode) && !spec.bootstrapNode.?allowSentinels.orValue(false) ? [] :
    [{'group': 'apps', 'kind': 'Deployment', 'namespace': metadata.namespace, 'name': 'rfs-' + metadata.name}])
states:
  - state: ready
