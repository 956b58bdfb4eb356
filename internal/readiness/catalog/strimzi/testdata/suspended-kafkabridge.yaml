apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaBridge
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: ReconciliationPaused
      status: 'True'
