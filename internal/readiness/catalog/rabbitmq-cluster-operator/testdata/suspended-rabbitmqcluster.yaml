apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata:
  name: example
  namespace: default
  generation: 1
  labels:
    rabbitmq.com/pauseReconciliation: 'true'
