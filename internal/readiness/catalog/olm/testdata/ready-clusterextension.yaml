apiVersion: olm.operatorframework.io/v1
kind: ClusterExtension
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Progressing
      status: 'True'
      reason: Succeeded
      observedGeneration: 1
    - type: Installed
      status: 'True'
      observedGeneration: 1
