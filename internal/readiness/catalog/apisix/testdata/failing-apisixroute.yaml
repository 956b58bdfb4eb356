apiVersion: apisix.apache.org/v2
kind: ApisixRoute
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: ResourcesAvailable
      status: 'False'
      reason: ResourceSyncAborted
      observedGeneration: 1
