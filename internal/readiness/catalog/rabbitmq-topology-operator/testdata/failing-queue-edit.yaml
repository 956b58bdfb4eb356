apiVersion: rabbitmq.com/v1beta1
kind: Queue
metadata:
  name: example
  namespace: default
  generation: 2
status:
  observedGeneration: 1
  conditions:
    - type: Ready
      status: 'False'
      reason: FailedCreateOrUpdate
      message: the queue type cannot change
