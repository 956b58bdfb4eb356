# RabbitMQ Messaging Topology Operator: https://github.com/rabbitmq/messaging-topology-operator
#
# Each kind is ready when it has been declared through the broker's management API.
group: rabbitmq.com
kinds:
  - Queue
  - Binding
  - Exchange
  - Federation
  - OperatorPolicy
  - Permission
  - Policy
  - SchemaReplication
  - Shovel
  - SuperStream
  - TopicPermission
  - User
  - Vhost
source:
  repository: github.com/rabbitmq/messaging-topology-operator
  commit: e736e2df95cd
  function: internal/controller/topology_controller.go Reconcile
workloads: none
observedGeneration: onSuccess
states:
  - state: ready
    when: condition('Ready').status == 'True'
  # Every error has the same reason. These messages mean that the broker is still starting, which takes minutes.
  - state: progressing
    when: >-
      condition('Ready').message.matches('dial tcp|no ServiceReference set|no status.binding set|scaled to zero')
  # The vhost, user or queue that it names may be declared a moment later.
  - state: failing
    when: condition('Ready').status == 'False'
    longWindow: true
