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
      reason: InvalidResourceException
      message: Secret bridge-user not found
