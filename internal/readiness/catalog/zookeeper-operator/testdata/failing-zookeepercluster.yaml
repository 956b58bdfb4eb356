apiVersion: zookeeper.pravega.io/v1beta1
kind: ZookeeperCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Error
      status: 'True'
      reason: UpgradeFailed
      message: the deadline passed
