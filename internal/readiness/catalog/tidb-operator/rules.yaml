# TiDB Operator (version 1): https://github.com/pingcap/tidb-operator
#
# A cluster is ready when its StatefulSets are up to date and every member is healthy. False never tells a failure
# from a start.
group: pingcap.com
kinds: [TidbCluster, DMCluster]
source:
  repository: github.com/pingcap/tidb-operator
  commit: edf76fd646cb
  function: pkg/controller/tidbcluster/tidb_cluster_condition_updater.go updateReadyCondition
workloads: owned
states:
  - state: ready
    when: condition('Ready').status == 'True'
