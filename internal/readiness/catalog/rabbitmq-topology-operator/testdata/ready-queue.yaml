apiVersion: rabbitmq.com/v1beta1
kind: Queue
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  conditions:
    - type: Ready
      status: 'True'
      reason: SuccessfulCreateOrUpdate
