apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: AllReplicasReady
      status: 'False'
      reason: NotAllPodsReady
    - type: ClusterAvailable
      status: 'True'
    - type: ReconcileSuccess
      status: Unknown
      reason: Initialising
