apiVersion: zookeeper.pravega.io/v1beta1
kind: ZookeeperCluster
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 3
status:
  readyReplicas: 3
  conditions:
    - type: PodsReady
      status: 'True'
    - type: Upgrading
      status: 'False'
    - type: Error
      status: 'False'
