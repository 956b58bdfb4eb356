apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 3
status:
  observedGeneration: 1
  replicas: 3
  labelSelector: strimzi.io/cluster=main,strimzi.io/pool-name=example
