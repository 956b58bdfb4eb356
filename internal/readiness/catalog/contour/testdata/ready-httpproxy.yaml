apiVersion: projectcontour.io/v1
kind: HTTPProxy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  currentStatus: valid
  conditions:
    - type: Valid
      status: 'True'
      reason: Valid
      observedGeneration: 1
