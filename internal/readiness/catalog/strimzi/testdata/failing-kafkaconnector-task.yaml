apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
metadata:
  name: example
  namespace: default
  generation: 1
status:
  connectorStatus:
    connector:
      state: RUNNING
    tasks:
      - id: 0
        state: FAILED
        trace: the table was not found
  conditions:
    - type: Ready
      status: 'True'
