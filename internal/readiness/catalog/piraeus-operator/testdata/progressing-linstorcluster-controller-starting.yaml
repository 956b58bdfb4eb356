apiVersion: piraeus.io/v1
kind: LinstorCluster
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Applied
      status: 'True'
      observedGeneration: 1
    - type: Available
      status: 'False'
      reason: Error
      message: connection refused
      observedGeneration: 1
    - type: Configured
      status: Unknown
      observedGeneration: 1
