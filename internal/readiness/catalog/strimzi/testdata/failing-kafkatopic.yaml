apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaTopic
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: KafkaError
      message: there are too few brokers
