apiVersion: notification.toolkit.fluxcd.io/v1beta2
kind: Alert
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: ValidationFailed
      observedGeneration: 1
