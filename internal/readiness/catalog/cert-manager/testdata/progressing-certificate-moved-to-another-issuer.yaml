apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: IncorrectIssuer
      observedGeneration: 1
    - type: Issuing
      status: 'True'
      reason: IncorrectIssuer
      observedGeneration: 1
