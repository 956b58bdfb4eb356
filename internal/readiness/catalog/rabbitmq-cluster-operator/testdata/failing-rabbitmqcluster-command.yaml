apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: AllReplicasReady
      status: 'True'
    - type: ClusterAvailable
      status: 'True'
    - type: ReconcileSuccess
      status: 'False'
      reason: FailedCLICommand
