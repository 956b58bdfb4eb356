# Milvus Operator: https://github.com/zilliztech/milvus-operator
#
# A Milvus says Healthy while it is being updated too, and Unhealthy while a pod restarts.
group: milvus.io
kinds: [Milvus]
source:
  repository: github.com/zilliztech/milvus-operator
  commit: a6dcc6386adf
  function: pkg/controllers/status_cluster.go GetMilvusHealthStatus, GetMilvusUpdatedCondition
workloads: owned
states:
  - state: suspended
    when: status.status == 'Stopped'
  - state: ready
    when: status.status == 'Healthy' && condition('MilvusUpdated').status == 'True'
  - state: progressing
    when: status.conditions.exists(c, c.status == 'False')
    message: status.conditions.filter(c, c.status == 'False').map(c, c.type + ' is False (' + c.message + ')').join('; ')
