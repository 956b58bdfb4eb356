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
      reason: WindowError
      message: no renewal time fits
      observedGeneration: 1
