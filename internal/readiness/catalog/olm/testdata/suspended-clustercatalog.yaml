apiVersion: olm.operatorframework.io/v1
kind: ClusterCatalog
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Serving
      status: 'False'
      reason: UserSpecifiedUnavailable
      observedGeneration: 1
