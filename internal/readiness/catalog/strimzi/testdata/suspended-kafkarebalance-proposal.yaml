apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaRebalance
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: ProposalReady
      status: 'True'
