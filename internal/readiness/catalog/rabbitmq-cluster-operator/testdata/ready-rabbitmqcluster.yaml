apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  quorumStatus: unavailable
  conditions:
    - type: AllReplicasReady
      status: 'True'
    - type: ClusterAvailable
      status: 'True'
    - type: NoWarnings
      status: 'False'
      reason: MemoryRequestAndLimitDifferent
    - type: ReconcileSuccess
      status: 'True'
      reason: Success
