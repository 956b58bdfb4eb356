apiVersion: cluster.redpanda.com/v1alpha2
kind: User
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Synced
      status: 'False'
      reason: ClusterRefInvalid
      message: the cluster was not found
      observedGeneration: 1
