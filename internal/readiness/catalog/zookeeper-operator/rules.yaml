# Pravega ZooKeeper Operator: https://github.com/pravega/zookeeper-operator
#
# A cluster is ready when all its members are and no upgrade is going on. It records no generation.
group: zookeeper.pravega.io
kinds: [ZookeeperCluster]
source:
  repository: github.com/pravega/zookeeper-operator
  commit: 462635bcc436
  function: controllers/zookeepercluster_controller.go reconcileClusterStatus
workloads: owned
states:
  - state: failing
    when: condition('Error').status == 'True'
  - state: ready
    when: >-
      status.readyReplicas == spec.?replicas.orValue(3) &&
      condition('Upgrading').?status.orValue('') != 'True'
