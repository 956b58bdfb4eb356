apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata:
  name: example
  namespace: default
  generation: 1
  labels:
    strimzi.io/cluster: main
spec:
  replicas: 3
status:
  observedGeneration: 1
  replicas: 3
  nodeIds:
    - 0
    - 1
    - 2
  labelSelector: strimzi.io/cluster=main,strimzi.io/pool-name=example
