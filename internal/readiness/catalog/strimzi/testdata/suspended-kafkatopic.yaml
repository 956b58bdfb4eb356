apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaTopic
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: ReconciliationPaused
      status: 'True'
