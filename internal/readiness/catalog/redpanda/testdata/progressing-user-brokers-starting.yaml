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
      reason: UnexpectedError
      message: connection refused
      observedGeneration: 1
