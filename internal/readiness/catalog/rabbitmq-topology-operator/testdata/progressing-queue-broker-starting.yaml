apiVersion: rabbitmq.com/v1beta1
kind: Queue
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: FailedCreateOrUpdate
      message: 'dial tcp 10.0.0.1:15672: connection refused'
