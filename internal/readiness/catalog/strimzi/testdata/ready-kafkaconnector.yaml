apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  connectorStatus:
    connector:
      state: RUNNING
    tasks:
      - id: 0
        state: RUNNING
  conditions:
    - type: Ready
      status: 'True'
