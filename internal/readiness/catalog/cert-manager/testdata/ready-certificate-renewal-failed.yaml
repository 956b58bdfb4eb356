apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
      reason: Ready
      observedGeneration: 1
    - type: Issuing
      status: 'False'
      reason: Failed
      message: the order was refused
      observedGeneration: 1
