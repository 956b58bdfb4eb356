apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: NotReady
      status: 'True'
      reason: NoSuchResourceException
      message: the KafkaConnect does not exist
