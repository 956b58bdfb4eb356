apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
metadata:
  name: example
  namespace: default
  generation: 1
status:
  connectorStatus:
    connector:
      state: FAILED
      trace: the login was refused
  conditions:
    - type: NotReady
      status: 'True'
