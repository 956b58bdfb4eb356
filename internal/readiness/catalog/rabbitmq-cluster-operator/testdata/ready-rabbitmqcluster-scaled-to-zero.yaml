apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  replicas: 0
status:
  observedGeneration: 1
  conditions:
    - type: AllReplicasReady
      status: 'False'
      reason: ScaledToZero
    - type: ClusterAvailable
      status: 'False'
    - type: ReconcileSuccess
      status: 'True'
      reason: Success
