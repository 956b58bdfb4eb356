apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 3
