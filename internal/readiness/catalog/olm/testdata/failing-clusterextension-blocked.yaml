apiVersion: olm.operatorframework.io/v1
kind: ClusterExtension
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Progressing
      status: 'False'
      reason: Blocked
      observedGeneration: 1
