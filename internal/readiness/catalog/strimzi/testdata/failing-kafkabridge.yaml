apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaBridge
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  conditions:
    - type: NotReady
      status: 'True'
      reason: TimeoutException
      message: its Deployment did not become ready
